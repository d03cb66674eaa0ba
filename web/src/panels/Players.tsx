// Who plays each kingdom, who starts, and in which colours.
import { useState } from "preact/hooks";
import { edit } from "../level/edits.ts";
import type { Level } from "../python/types.ts";
import { Button, Checkboxes, Section, Select } from "../ui/controls.tsx";

export function Players({ level }: { level: Level }) {
  const { summary, humans, choices } = level;
  const owners = summary.kingdoms.map((kingdom) => kingdom.owner);
  const counts = Array.from({ length: owners.length + 1 }, (_, count) => String(count));
  const playing = summary.kingdoms.flatMap(({ owner, human }) => (human ? [owner] : []));
  const isRandom = summary.turn_order === null;
  return (
    <Section title="Players">
      {owners.length > 0 && !isRandom && (
        <Checkboxes
          label="Humans play"
          options={owners}
          value={playing}
          onChange={(chosen) => edit(["set_humans", chosen])}
        />
      )}
      <div class="fields">
        {(isRandom || humans !== playing.length) && (
          <Select
            label="Human players"
            options={counts}
            value={String(humans)}
            onChange={(count) => edit(["set_humans", Number(count)])}
          />
        )}
        {choices.settings.includes("first_player") && owners.length > 0 && (
          <Select
            label="First to move"
            options={summary.format === "classic" ? [...owners, "random"] : owners}
            value={summary.turn_order?.[0] ?? "random"}
            onChange={(first) => edit(["set_first_player", first])}
          />
        )}
        {summary.difficulty && (
          <Select
            label="Difficulty"
            options={choices.difficulty}
            value={summary.difficulty}
            onChange={(next) => edit(["set_difficulty", next])}
          />
        )}
      </div>
      {owners.length > 0 && <SwapColours owners={owners} colours={Object.keys(level.colours).slice(1)} />}
    </Section>
  );
}

/** The original game seats humans side by side in the order of colours, so some choices need a swap first. */
function SwapColours({ owners, colours }: { owners: string[]; colours: string[] }) {
  const [chosenOwner, chooseOwner] = useState("");
  const [chosenColour, chooseColour] = useState("");
  const owner = owners.includes(chosenOwner) ? chosenOwner : (owners[0] ?? "");
  const others = colours.filter((colour) => colour !== owner);
  const colour = others.includes(chosenColour) ? chosenColour : (others[0] ?? "");
  return (
    <div class="fields with-button">
      <Select label="Swap the colour" options={owners} value={owner} onChange={chooseOwner} />
      <Select label="With" options={others} value={colour} onChange={chooseColour} />
      <Button onClick={() => edit(["swap_colours", owner, colour])}>Swap</Button>
    </div>
  );
}
