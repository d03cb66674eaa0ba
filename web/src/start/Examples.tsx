// Levels to try the page with. They are the project's own fixtures.
import damaged from "../../../fixtures/damaged/from-chat.txt?raw";
import hd from "../../../fixtures/levels/hd.txt?raw";
import match from "../../../fixtures/levels/hd-match.txt?raw";
import isles from "../../../fixtures/levels/isles.txt?raw";
import { open } from "../level/opening.ts";
import { Section } from "../ui/controls.tsx";
import { LevelRow, usePreview } from "./LevelRow.tsx";

const EXAMPLES = [
  { name: "Linked isles", about: "Four kingdoms, ready to play", text: isles },
  { name: "Mangled by a chat", about: "It crashes the game until it is fixed", text: damaged },
  { name: "A small HD level", about: "The newer game's format", text: hd },
  { name: "A saved HD match", about: "Step through it, move by move", text: match },
];

export function Examples() {
  return (
    <Section title="Try an example">
      <ul class="list">
        {EXAMPLES.map((example) => (
          <li key={example.name}>
            <Example {...example} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Example({ name, about, text }: (typeof EXAMPLES)[number]) {
  return <LevelRow preview={usePreview(text)} name={name} about={about} onClick={() => open(text, name)} />;
}
