// Levels to try the page with. They are the project's own fixtures.
import damaged from "../../../fixtures/damaged/from-chat.txt?raw";
import hd from "../../../fixtures/levels/hd.txt?raw";
import match from "../../../fixtures/levels/hd-match.txt?raw";
import isles from "../../../fixtures/levels/isles.txt?raw";
import { open } from "../level/opening.ts";
import { Section } from "../ui/controls.tsx";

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
        {EXAMPLES.map(({ name, about, text }) => (
          <li key={name}>
            <button type="button" class="entry" onClick={() => open(text, name)}>
              <b>{name}</b>
              <small>{about}</small>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
