// How one kingdom stands with each of the others.
import { useState } from "preact/hooks";
import { edit } from "../level/edits.ts";
import type { Level } from "../python/types.ts";
import { Section, Select } from "../ui/controls.tsx";
import { label } from "../ui/words.ts";

export function Relations({ level: { summary, choices } }: { level: Level }) {
  const owners = summary.kingdoms.map((kingdom) => kingdom.owner);
  const [chosen, choose] = useState("");
  const owner = owners.includes(chosen) ? chosen : (owners[0] ?? "");
  const stanceWith = (other: string) =>
    summary.relations.find(([a, b]) => (a === owner && b === other) || (a === other && b === owner))?.[2] ??
    "neutral";

  return (
    <Section title="Relations">
      <div class="fields">
        <div class="wide">
          <Select label="Relations of" options={owners} value={owner} onChange={choose} />
        </div>
        {owners
          .filter((other) => other !== owner)
          .map((other) => (
            <Select
              key={`${owner} ${other}`}
              label={`With ${label(other).toLowerCase()}`}
              options={choices.stances}
              value={stanceWith(other)}
              onChange={(stance) => edit(["set_relation", owner, other, stance])}
            />
          ))}
      </div>
      {!summary.diplomacy && <p class="hint">Setting a relation turns diplomacy on.</p>}
    </Section>
  );
}
