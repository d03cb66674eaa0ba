// A thread or a pack: a text that holds several levels, each of which opens as a level of its own.
import { useState } from "preact/hooks";
import { editSteps } from "../level/edits.ts";
import { open } from "../level/opening.ts";
import { Button, Section } from "../ui/controls.tsx";
import { plural } from "../ui/words.ts";
import { factsOf, LevelRow, usePreview } from "./LevelRow.tsx";

const AT_A_TIME = 30;

export function Collection({ codes }: { codes: string[] }) {
  const [count, setCount] = useState(AT_A_TIME);
  return (
    <div class="scroller">
      <div class="collection">
        <Section title={`This text holds ${plural(codes.length, "level")}`}>
          <div class="spread">
            <p class="hint">Choose one to open it. The list stays under Levels.</p>
            {editSteps.canUndo.value && (
              <Button icon="undo" onClick={editSteps.undo}>
                Undo
              </Button>
            )}
          </div>
          <ul class="list" aria-label="Levels in the text">
            {codes.slice(0, count).map((code, index) => (
              <li key={index}>
                <Row code={code} number={index + 1} />
              </li>
            ))}
          </ul>
          {count < codes.length && <Button onClick={() => setCount(count + AT_A_TIME)}>Show more</Button>}
        </Section>
      </div>
    </div>
  );
}

function Row({ code, number }: { code: string; number: number }) {
  const preview = usePreview(code);
  const name = `${number}. ${preview?.level?.name ?? "Level"}`;
  return (
    <LevelRow
      preview={preview}
      name={name}
      about={preview ? factsOf(preview) : ""}
      onClick={() => open(code)}
    />
  );
}
