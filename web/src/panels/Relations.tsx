// How one kingdom stands with each of the others, and for how long that is locked.
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { edit, editAsTyped } from "../level/edits.ts";
import type { Level } from "../python/types.ts";
import { Checkbox, Section, Select } from "../ui/controls.tsx";
import { NumberField } from "../ui/TextField.tsx";
import { label } from "../ui/words.ts";

export function Relations({ level: { summary, choices, locks } }: { level: Level }) {
  const owners = summary.kingdoms.map((kingdom) => kingdom.owner);
  const [chosen, choose] = useState("");
  const owner = owners.includes(chosen) ? chosen : (owners[0] ?? "");
  const between = <Value,>(pairs: [string, string, Value][], other: string) =>
    pairs.find(([a, b]) => (a === owner && b === other) || (a === other && b === owner))?.[2];

  return (
    <Section title="Relations">
      <div class="fields">
        <div class="wide">
          <Select label="Relations of" options={owners} value={owner} onChange={choose} />
        </div>
        {owners
          .filter((other) => other !== owner)
          .map((other) => (
            <Fragment key={`${owner} ${other}`}>
              <Select
                label={`With ${label(other).toLowerCase()}`}
                options={choices.stances}
                value={between(summary.relations, other) ?? "neutral"}
                onChange={(stance) => edit(["set_relation", owner, other, stance])}
              />
              {locks.pairs && (
                <NumberField
                  label={`Laps locked with ${label(other).toLowerCase()}`}
                  value={between(locks.pairs, other) ?? 0}
                  onChange={(laps) => editAsTyped(["set_lock", owner, other, laps])}
                />
              )}
            </Fragment>
          ))}
      </div>
      {choices.settings.includes("locks") && (
        <Checkbox
          label="Lock all relations for the whole game"
          value={locks.all}
          onChange={(on) => edit(["set_locked", on])}
        />
      )}
      {!summary.diplomacy && <p class="hint">Setting a relation turns diplomacy on.</p>}
    </Section>
  );
}
