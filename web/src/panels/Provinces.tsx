// The name and money of one province, picked from a list or on the map.
import { useEffect, useRef } from "preact/hooks";
import { editAsTyped } from "../level/edits.ts";
import { selectedHex, selectHex, tiles } from "../level/selection.ts";
import { shownLevel } from "../level/shown.ts";
import { keepInSight } from "../map/camera.ts";
import { keyOf } from "../map/geometry.ts";
import type { Province } from "../python/types.ts";
import { Section, Select } from "../ui/controls.tsx";
import { NumberField, TextField } from "../ui/TextField.tsx";
import { label, plural } from "../ui/words.ts";

function describe({ owner, name, size }: Province): string {
  return `${label(owner)}: ${name ? `${name}, ` : ""}${plural(size, "hex", "hexes")}`;
}

export function Provinces({ provinces }: { provinces: Province[] }) {
  const form = useRef<HTMLDivElement>(null);
  const picked = selectedHex.value ? tiles.value.get(keyOf(selectedHex.value))?.province : undefined;
  useEffect(() => {
    if (picked) form.current?.scrollIntoView({ block: "nearest" });
  }, [picked && keyOf(picked.position)]);
  const province = picked ?? provinces[0];
  if (!province) return null;

  const { position, name, money, income, upkeep } = province;
  const names = Object.fromEntries(provinces.map((one) => [keyOf(one.position), describe(one)]));
  const pick = (key: string) => {
    const chosen = provinces.find((one) => keyOf(one.position) === key)?.position ?? position;
    selectHex(chosen);
    keepInSight(chosen);
  };
  return (
    <Section title="Provinces">
      <div ref={form} class="fields">
        <div class="wide">
          <Select
            label="Province (or tap one on the map)"
            options={Object.keys(names)}
            names={names}
            value={keyOf(position)}
            onChange={pick}
          />
        </div>
        {shownLevel.value?.choices.settings.includes("province_names") && (
          <TextField
            key={`name ${keyOf(position)}`}
            label="Province name"
            placeholder="Made up by the game"
            value={name ?? ""}
            onChange={(next) => editAsTyped(["rename_province", position, next])}
          />
        )}
        <NumberField
          key={`money ${keyOf(position)}`}
          label="Money"
          value={money}
          onChange={(next) => editAsTyped(["set_money", position, next])}
        />
      </div>
      {income !== null && (
        <p class="hint">
          Earns {income} and pays {upkeep} each turn.
        </p>
      )}
    </Section>
  );
}
