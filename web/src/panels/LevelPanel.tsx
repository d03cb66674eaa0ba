// Changes to the whole level: its shape, its players, and its settings.
import { edit } from "../level/edits.ts";
import { fitLand } from "../map/camera.ts";
import type { Edit, Level } from "../python/types.ts";
import { Button, Checkbox, NumberField, Section, Select, TextField } from "../ui/controls.tsx";
import type { IconName } from "../ui/Icon.tsx";
import { label } from "../ui/words.ts";

type Action = [name: string, icon: IconName, edit: Edit];

const RESHAPES: Action[] = [
  ["Flip across", "flipAcross", ["mirror", "horizontal"]],
  ["Flip down", "flipDown", ["mirror", "vertical"]],
  ["Turn 60°", "turn", ["rotate", 1]],
  ["Fit", "frame", ["fit"]],
];
const COPIES: Action[] = [
  ["Mirrored", "halves", ["symmetrise", "mirror"]],
  ["Turned", "opposite", ["symmetrise", "rotational"]],
  ["Four ways", "quarters", ["symmetrise", "double-mirror"]],
];
const FIRST_GOAL_NUMBER = 20;

export function LevelPanel({ level }: { level: Level }) {
  return (
    <>
      <Section title="Reshape">
        <Actions actions={RESHAPES} />
        <p class="hint">
          Fit centres the land in the smallest size that holds it. To crop, use the tool under Draw.
        </p>
      </Section>
      <Section title="Symmetrise">
        <Actions actions={COPIES} />
        <p class="hint">Draw one part, and this adds its copies in free colours.</p>
      </Section>
      <Players level={level} />
      {level.summary.goal && <Goal level={level} goal={level.summary.goal} />}
      <Settings level={level} />
    </>
  );
}

function Actions({ actions }: { actions: Action[] }) {
  return (
    <div class="tiles">
      {actions.map(([name, icon, change]) => (
        <Button key={name} icon={icon} onClick={() => edit(change).then(fitLand)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

function Players({ level: { summary, humans, choices } }: { level: Level }) {
  const owners = summary.kingdoms.map((kingdom) => kingdom.owner);
  const playing = summary.kingdoms.filter((kingdom) => kingdom.human).map((kingdom) => kingdom.owner);
  const counts = Array.from({ length: owners.length + 1 }, (_, count) => String(count));
  return (
    <Section title="Players">
      <div class="fields">
        <Select
          label="Human players"
          options={counts}
          value={String(humans)}
          onChange={(count) => edit(["set_humans", Number(count)])}
        />
        {humans === 1 && choices.settings.includes("humans") && owners.length > 0 && (
          <Select
            label="The human plays"
            options={owners}
            names={{ "": "Not set" }}
            value={playing[0] ?? ""}
            onChange={(owner) => edit(["set_humans", [owner]])}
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
      {humans > 1 && playing.length > 0 && (
        <p class="hint">The humans play {playing.map(label).join(", ").toLowerCase()}.</p>
      )}
    </Section>
  );
}

function Goal({ level, goal }: { level: Level; goal: NonNullable<Level["summary"]["goal"]> }) {
  const { goals } = level.choices;
  const owners = level.summary.kingdoms.map((kingdom) => kingdom.owner);
  const takes = goals[goal.kind];
  const setArgument = (argument: string | number) => edit(["set_goal", goal.kind, argument]);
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
          <Select label="Target" options={owners} value={goal.target ?? ""} onChange={setArgument} />
        ) : (
          takes && <NumberField label={label(takes)} value={goal.argument} onChange={setArgument} />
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
            onChange={(name) => edit(["set_name", name])}
          />
        )}
        <Select
          label="Size"
          options={choices.size}
          value={summary.size}
          onChange={(size) => edit(["fit", size]).then(fitLand)}
        />
        {choices.rules.length > 0 && (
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
            onChange={(lines) => edit(["set_messages", lines.split("\n").filter((line) => line.trim())])}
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
