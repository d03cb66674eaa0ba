// The problems, their fixes, and the text that they are in.
import { useRef } from "preact/hooks";
import { open } from "../level/opening.ts";
import { selectedProblem, selectProblem } from "../level/selection.ts";
import { isViewCurrent, view } from "../level/view.ts";
import { draft, type Work } from "../level/work.ts";
import { lookAt } from "../map/camera.ts";
import { Fixes } from "../problems/Fixes.tsx";
import { ProblemList, Verdict } from "../problems/ProblemList.tsx";
import { type EditorHandle, TextEditor } from "../problems/TextEditor.tsx";
import { python } from "../python/api.ts";
import type { Problem } from "../python/types.ts";
import { Button, Section } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Waiting } from "../ui/Notices.tsx";

const MEANINGS = {
  error: "The game will crash on this code, refuse it, or get nothing to play.",
  warning: "It loads, but something is lost or changed, or the game is over at once.",
  fine: "The game will load this level as it is.",
};
const NONE: Problem[] = [];

function showOnMap(problem: Problem): void {
  selectProblem(problem);
  lookAt(problem.positions);
}

export function CheckPanel({ history }: Pick<Work, "history">) {
  const editor = useRef<EditorHandle>(null);
  const { problems, codes = [], level } = view.value ?? {};
  const current = isViewCurrent.value ? problems : undefined;
  const links = (problem: Problem) => (
    <>
      {level && problem.positions.length > 0 && (
        <button type="button" class="link" onClick={() => showOnMap(problem)}>
          <Icon name="hex" />
          On the map
        </button>
      )}
      {problem.line !== null && (
        <button type="button" class="link" onClick={() => editor.current?.reveal(problem)}>
          <Icon name="text" />
          In the code
        </button>
      )}
    </>
  );

  return (
    <>
      <div class="stack">
        {problems ? <Verdict problems={problems} meanings={MEANINGS} /> : <Waiting />}
        {codes.length > 0 && <Codes codes={codes} />}
        <Fixes history={history} problems={current} fix={python.fix} />
        {problems && (
          <ProblemList label="Problems" problems={problems} selected={selectedProblem.value} links={links} />
        )}
      </div>
      <Section title="Code">
        <TextEditor
          label="Level code"
          text={history.current.value}
          problems={current?.listed ?? NONE}
          handle={editor}
          onType={(text) => history.push(text, { typed: true })}
          onProblem={(problem) => lookAt(problem.positions)}
        />
      </Section>
    </>
  );
}

function Codes({ codes }: { codes: string[] }) {
  const name = draft.value?.name;
  return (
    <div class="row">
      {codes.map((code, index) => (
        <Button key={index} onClick={() => open(code, `${name} ${index + 1}`)}>
          Open level {index + 1}
        </Button>
      ))}
    </div>
  );
}
