// The problems, their fixes, and the text that they are in.
import { useRef } from "preact/hooks";
import { moment } from "../level/match.ts";
import { openPasted } from "../level/opening.ts";
import { selectedProblem, selectProblem } from "../level/selection.ts";
import { shownLevel, shownProblems } from "../level/shown.ts";
import { isIncomplete, isViewCurrent, problems, view } from "../level/view.ts";
import type { Work } from "../level/work.ts";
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

const MEANINGS = {
  error: "The game will crash on this code, refuse it, or get nothing to play.",
  warning: "It loads, but something is lost or changed, or the game is over at once.",
  fine: "The game will load this level as it is.",
};
const POSITION_MEANINGS = { ...MEANINGS, fine: "The game will load the position shown as it is." };

function showOnMap(problem: Problem): void {
  selectProblem(problem);
  lookAt(problem.positions);
}

export function CheckPanel({ history }: Pick<Work, "history">) {
  const editor = useRef<EditorHandle>(null);
  const level = shownLevel.value;
  // While a match is stepped through, all this is about the position shown, which cannot be typed in.
  const position = moment.value;
  const current = position?.problems ?? (isViewCurrent.value ? problems.value : undefined);
  const verdict = position?.problems ?? view.value?.problems;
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
        {verdict ? (
          <Verdict problems={verdict} meanings={position ? POSITION_MEANINGS : MEANINGS} />
        ) : (
          <Waiting />
        )}
        {isIncomplete.value && (
          <Button icon="paste" isPrimary onClick={() => openPasted(readClipboard())}>
            Paste another part
          </Button>
        )}
        {!position && <Fixes history={history} problems={current} fix={python.fix} />}
        {shownProblems.value && (
          <ProblemList
            label="Problems"
            problems={shownProblems.value}
            selected={selectedProblem.value}
            links={links}
          />
        )}
      </div>
      <Section title={position ? "Code of the position shown" : "Code"}>
        <TextEditor
          label="Level code"
          text={position?.code ?? history.current.value}
          isReadOnly={!!position}
          problems={current?.listed ?? NO_PROBLEMS}
          handle={editor}
          onType={(text) => history.push(text, { typed: true })}
          onProblem={(problem) => lookAt(problem.positions)}
        />
      </Section>
    </>
  );
}
