// Changes to the whole level: its shape, its players, and its settings.
import { edit, editAsTyped } from "../level/edits.ts";
import { fitLand } from "../map/camera.ts";
import type { Edit, Level } from "../python/types.ts";
import { Button, Checkbox, Section, Select } from "../ui/controls.tsx";
import type { IconName } from "../ui/Icon.tsx";
import { NumberField, TextField } from "../ui/TextField.tsx";
import { label } from "../ui/words.ts";
import { Players } from "./Players.tsx";
import { Symmetrise } from "./Symmetrise.tsx";

type Action = [name: string, icon: IconName, edit: Edit];

const RESHAPES: Action[] = [
  ["Flip across", "flipAcross", ["mirror", "horizontal"]],
  ["Flip down", "flipDown", ["mirror", "vertical"]],
  ["Turn 60°", "turn", ["rotate", 1]],
  ["Fit", "frame", ["fit"]],
];
const FIRST_GOAL_NUMBER = 20;

export function LevelPanel({ level }: { level: Level }) {
  return (
    <>
      <Section title="Reshape">
        <div class="tiles">
          {RESHAPES.map(([name, icon, change]) => (
            <Button key={name} icon={icon} onClick={() => edit(change).then(fitLand)}>
              {name}
            </Button>
          ))}
        </div>
        <p class="hint">
          Fit centres the land in the smallest size that holds it. To crop, use the tool under Draw.
        </p>
      </Section>
      <Symmetrise />
      <Players level={level} />
      {level.summary.goal && <Goal level={level} goal={level.summary.goal} />}
      <Settings level={level} />
    </>
  );
}

function Goal({ level, goal }: { level: Level; goal: NonNullable<Level["summary"]["goal"]> }) {
  const { goals } = level.choices;
  const owners = level.summary.kingdoms.map((kingdom) => kingdom.owner);
  const takes = goals[goal.kind];
  const setTarget = (target: string) => edit(["set_goal", goal.kind, target]);
  const setNumber = (number: number) => editAsTyped(["set_goal", goal.kind, number]);
  const setKind = (kind: string) => {
    const target = goal.target ?? owners.at(-1) ?? Object.keys(level.colours)[1] ?? null;
    const argument =
      goals[kind] === "colour" ? target : goals[kind] ? goal.argument || FIRST_GOAL_NUMBER : null;
    return edit(["set_goal", kind, argument]);
  };
  return (
    <Section title="Goal">
      <div class="fields">
        <div class="wide">
          <Select label="To win" options={Object.keys(goals)} value={goal.kind} onChange={setKind} />
        </div>
        {takes === "colour" ? (
          <Select label="Target" options={owners} value={goal.target ?? ""} onChange={setTarget} />
        ) : (
          takes && <NumberField label={label(takes)} value={goal.argument} onChange={setNumber} />
        )}
      </div>
    </Section>
  );
}

function Settings({ level: { summary, choices, messages } }: { level: Level }) {
  const has = (setting: string) => choices.settings.includes(setting);
  return (
    <Section title="Settings">
      <div class="fields">
        {has("name") && (
          <TextField
            label="Level name"
            value={summary.name ?? ""}
            onChange={(name) => editAsTyped(["set_name", name])}
          />
        )}
        <Select
          label="Size"
          options={choices.size}
          value={summary.size}
          onChange={(size) => edit(["fit", size]).then(fitLand)}
        />
        {has("rules") && (
          <Select
            label="Rules"
            options={choices.rules}
            names={{ def: "Default" }}
            value={summary.rules}
            onChange={(rules) => edit(["set_rules", rules])}
          />
        )}
        {messages && (
          <TextField
            label="Opening messages, one on each line"
            rows={3}
            value={messages.join("\n")}
            onChange={(lines) =>
              editAsTyped(["set_messages", lines.split("\n").filter((line) => line.trim())])
            }
          />
        )}
      </div>
      <div class="row">
        {has("fog") && (
          <Checkbox label="Fog of war" value={summary.fog} onChange={(on) => edit(["set_fog", on])} />
        )}
        {has("diplomacy") && (
          <Checkbox
            label="Diplomacy"
            value={summary.diplomacy}
            onChange={(on) => edit(["set_diplomacy", on])}
          />
        )}
      </div>
    </Section>
  );
}
