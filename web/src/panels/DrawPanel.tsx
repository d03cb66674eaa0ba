// The tools and colours to draw with.
import { chosenColour, colour, placesReadyUnits, radius, tool } from "../map/brush.ts";
import { Swatch } from "../map/patterns.tsx";
import { ThingIcon, things } from "../map/symbols.tsx";
import type { Level } from "../python/types.ts";
import { Checkbox, Choice } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { label } from "../ui/words.ts";

const SIZES = [
  { value: 0, label: "1 hex" },
  { value: 1, label: "7 hexes" },
  { value: 2, label: "19 hexes" },
];
const HINTS: Record<string, string> = {
  move: "Drag to move the map. Tap a hex to see what is on it.",
  land: "Paints land in the chosen colour, over sea too.",
  sea: "Turns land into sea.",
  clear: "Takes away pieces and units, and leaves the land.",
  crop: "Drag a box around the land to keep.",
};

export function DrawPanel({ level }: { level: Level }) {
  const tools = [
    { value: "move", label: "Move", picture: <Icon name="move" /> },
    { value: "land", label: "Land", picture: <Swatch owner={colour.value} /> },
    { value: "sea", label: "Sea", picture: <Icon name="sea" /> },
    { value: "clear", label: "Clear", picture: <Icon name="erase" /> },
    { value: "crop", label: "Crop", picture: <Icon name="crop" /> },
    ...things.value.all.map((thing) => ({
      value: thing,
      label: label(thing),
      picture: <ThingIcon thing={thing} />,
    })),
  ];
  const colours = Object.keys(level.colours).map((owner) => ({
    value: owner,
    label: label(owner),
    picture: <Swatch owner={owner} />,
  }));
  const chooseColour = (owner: string) => {
    chosenColour.value = owner;
    tool.value = "land";
  };

  return (
    <div class="stack draw">
      <h2 class="roomy">Tool</h2>
      <Choice
        label="Tool"
        look="tools"
        options={tools}
        value={tool.value}
        onChange={(next) => (tool.value = next)}
      />
      <h2 class="roomy">Colour</h2>
      <Choice
        label="Colour"
        look="colours"
        options={colours}
        value={tool.value === "land" ? colour.value : ""}
        onChange={chooseColour}
      />
      <h2 class="roomy">Brush</h2>
      <div class="spread">
        {things.value.units.includes(tool.value) ? (
          <Checkbox
            label="Ready"
            value={placesReadyUnits.value}
            onChange={(on) => (placesReadyUnits.value = on)}
          />
        ) : (
          <p class="chosen">{tool.value === "land" ? `${label(colour.value)} land` : label(tool.value)}</p>
        )}
        <Choice
          label="Brush size"
          look="segments"
          options={SIZES}
          value={radius.value}
          onChange={(next) => (radius.value = next)}
        />
      </div>
      <p class="hint roomy">
        {HINTS[tool.value] ?? "Puts this on land, in place of what stands there."}
        {things.value.units.includes(tool.value) && " A ready unit can move in the first turn."} Two fingers
        or the right mouse button move the map with any tool.
      </p>
    </div>
  );
}
