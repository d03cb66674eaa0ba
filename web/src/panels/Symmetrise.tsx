// Adding mirrored or turned copies of the land.
import { useState } from "preact/hooks";
import { edit } from "../level/edits.ts";
import { fitLand } from "../map/camera.ts";
import { Button, Choice, Section, Select } from "../ui/controls.tsx";

const SYMMETRIES = [
  { value: "mirror", label: "Mirrored" },
  { value: "rotational", label: "Turned" },
  { value: "double-mirror", label: "Four ways" },
];
const SIDES = { east: "On the right", west: "On the left", north: "Above", south: "Below" };
const CORNERS = {
  "south-east": "Right and below",
  "north-east": "Right and above",
  "south-west": "Left and below",
  "north-west": "Left and above",
};

export function Symmetrise() {
  const [symmetry, setSymmetry] = useState("mirror");
  const [chosen, choose] = useState("");
  const names = symmetry === "double-mirror" ? CORNERS : SIDES;
  const side = chosen in names ? chosen : (Object.keys(names)[0] ?? "");
  return (
    <Section title="Symmetrise">
      <Choice label="Symmetry" look="segments" options={SYMMETRIES} value={symmetry} onChange={setSymmetry} />
      <div class="fields">
        <Select label="Where" options={Object.keys(names)} names={names} value={side} onChange={choose} />
        <Button icon="halves" onClick={() => edit(["symmetrise", symmetry, { side }]).then(fitLand)}>
          {names === CORNERS ? "Add copies" : "Add a copy"}
        </Button>
      </div>
      <p class="hint">Draw one part, and this adds its copies in free colours.</p>
    </Section>
  );
}
