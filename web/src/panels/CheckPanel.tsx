// The problems, their fixes, and the text that they are in.
import { useRef } from "preact/hooks";
import { open } from "../level/opening.ts";
import { selectedProblem, selectProblem } from "../level/selection.ts";
import { isViewCurrent, problems, view } from "../level/view.ts";
import { draft, type Work } from "../level/work.ts";
import { lookAt } from "../map/camera.ts";
import { Fixes } from "../problems/Fixes.tsx";
import { NO_PROBLEMS } from "../problems/found.ts";
import { ProblemList, Verdict } from "../problems/ProblemList.tsx";
import { type EditorHandle, TextEditor } from "../problems/TextEditor.tsx";
import { python } from "../python/api.ts";
import type { Problem } from "../python/types.ts";
import { readClipboard } from "../ui/clipboard.tsx";
import { Button, Section } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { sayError } from "../ui/toast.ts";

const MEANINGS = {
  error: "The game will crash on this code, refuse it, or get nothing to play.",
  warning: "It loads, but something is lost or changed, or the game is over at once.",
  fine: "The game will load this level as it is.",
};

/** The problems of a code that came in parts, while some are still to be pasted. */
const INCOMPLETE = ["truncated", "part-missing"];

function showOnMap(problem: Problem): void {
  selectProblem(problem);
  lookAt(problem.positions);
}

export function CheckPanel({ history }: Pick<Work, "history">) {
  const editor = useRef<EditorHandle>(null);
  const { codes = [], level } = view.value ?? {};
  const current = isViewCurrent.value ? problems.value : undefined;
  const pasteNextPart = () =>
    readClipboard().then((part) => history.push(`${history.current.value}\n${part}`), sayError);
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
        {view.value ? <Verdict problems={view.value.problems} meanings={MEANINGS} /> : <Waiting />}
        {codes.length > 0 && <Codes codes={codes} />}
        {problems.value?.listed.some(({ code }) => INCOMPLETE.includes(code)) && (
          <Button icon="paste" isPrimary onClick={pasteNextPart}>
            Paste the next part
          </Button>
        )}
        <Fixes history={history} problems={current} fix={python.fix} />
        {problems.value && (
          <ProblemList
            label="Problems"
            problems={problems.value}
            selected={selectedProblem.value}
            links={links}
          />
        )}
      </div>
      <Section title="Code">
        <TextEditor
          label="Level code"
          text={history.current.value}
          problems={current?.listed ?? NO_PROBLEMS}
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
