// Making a level: blank, generated, or traced from a photo.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { open } from "../level/opening.ts";
import { tool } from "../map/brush.ts";
import { python } from "../python/api.ts";
import type { CallOptions } from "../python/client.ts";
import type { GenerateOptions } from "../python/types.ts";
import { Button, Callout, Checkbox, Choice, FileButton, Section, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { showPanel } from "../ui/navigation.ts";
import { useAnswer } from "../ui/useAnswer.ts";
import { FORMATS } from "../ui/words.ts";
import { pixelsOf } from "./photo.ts";

type Source = "blank" | "island" | File;

const SIZES = ["small", "medium", "big", "huge"];
const PLAYERS = Array.from({ length: 9 }, (_, index) => String(index + 2));
/** The last choices, so that trying for another island takes two taps. */
let remembered: GenerateOptions = {
  to: "classic",
  size: "medium",
  players: 4,
  rules: "generic",
  symmetry: null,
  playtest: true,
};

export function NewLevel() {
  const [source, setSource] = useState<Source>();
  return (
    <Section title="Make a level">
      <div class="tiles">
        <Button icon="hex" onClick={() => setSource("blank")}>
          Blank
        </Button>
        <Button icon="dice" onClick={() => setSource("island")}>
          Generate
        </Button>
        <FileButton icon="photo" accept="image/*" onFile={setSource}>
          From a photo
        </FileButton>
      </div>
      {source && <Options source={source} onClose={() => setSource(undefined)} />}
    </Section>
  );
}

async function make(
  source: Source,
  options: GenerateOptions,
  call: CallOptions,
): Promise<[code: string, name: string]> {
  if (source === "blank") return [await python.blank(options.to, options.size, call), "New level"];
  // The name tells the seed, with which `antiyoy generate level` makes the same level.
  const seed = Math.floor(Math.random() * 1e6);
  const picture = source === "island" ? null : await pixelsOf(source);
  const code = await python.generate({ ...options, seed }, picture, call);
  return [code, `${picture ? "Traced" : "Island"}, seed ${seed}`];
}

function Options({ source, onClose }: { source: Source; onClose(): void }) {
  const [chosen, setChosen] = useState(remembered);
  const [outcome, setOutcome] = useState<"busy" | Error>();
  const [progress, onProgress] = useState<number>();
  const controller = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => controller.abort(), []); // Closing the dialog in any way cancels the work.
  // The generator names its sizes alike in every format. A blank level takes its own format's.
  const ownSizes = useAnswer(() => (source === "blank" ? python.sizes(chosen.to) : undefined), [chosen.to]);
  const sizes = ownSizes.value ?? SIZES;
  const options = { ...chosen, size: sizes.includes(chosen.size) ? chosen.size : "small" };
  const set = (change: Partial<GenerateOptions>) => setChosen({ ...options, ...change });
  const submit = async () => {
    remembered = { ...options, invert: false, political: false };
    setOutcome("busy");
    onProgress(undefined);
    try {
      open(...(await make(source, options, { signal: controller.signal, onProgress })));
      tool.value = "land";
      showPanel(source === "blank" ? "draw" : "kingdoms");
    } catch (error) {
      setOutcome(error as Error);
    }
  };
  const title =
    source === "blank" ? "A blank level" : source === "island" ? "Generate an island" : "Trace a photo";

  return (
    <Dialog title={title} onClose={onClose}>
      {source instanceof File && (
        <p class="hint">A closed outline on paper, a silhouette or a map with blue sea works best.</p>
      )}
      <Choice
        label="Format"
        look="segments"
        options={FORMATS}
        value={options.to}
        onChange={(to) => set({ to })}
      />
      <div class="fields">
        <Select label="Size" options={sizes} value={options.size} onChange={(size) => set({ size })} />
        {source !== "blank" && (
          <>
            <Select
              label="Players"
              options={PLAYERS}
              value={String(options.players)}
              onChange={(count) => set({ players: Number(count) })}
            />
            <Select
              label="Rules"
              options={["generic", "slay"]}
              value={options.rules}
              onChange={(rules) => set({ rules })}
            />
            <Select
              label="Symmetry"
              options={["none", "mirror", "rotational", "double-mirror"]}
              value={options.symmetry ?? "none"}
              onChange={(symmetry) => set({ symmetry: symmetry === "none" ? null : symmetry })}
            />
          </>
        )}
      </div>
      {source !== "blank" && (
        <Checkbox
          label="Playtest for fair starts (slower)"
          value={options.playtest}
          onChange={(playtest) => set({ playtest })}
        />
      )}
      {source instanceof File && (
        <div>
          <Checkbox
            label="Swap land and sea"
            value={!!options.invert}
            onChange={(invert) => set({ invert })}
          />
          <Checkbox
            label="Make its colours kingdoms"
            value={!!options.political}
            onChange={(political) => set({ political })}
          />
        </div>
      )}
      {outcome instanceof Error && <Callout severity="error">{outcome.message}</Callout>}
      {outcome === "busy" ? (
        <div class="spread">
          {progress === undefined ? <Waiting /> : <progress aria-label="Making the level" value={progress} />}
          <Button onClick={onClose}>Cancel</Button>
        </div>
      ) : (
        <Button isPrimary onClick={submit}>
          Make the level
        </Button>
      )}
    </Dialog>
  );
}
