// The buttons that fix a text, and the account of what the last fix changed.
import { useState } from "preact/hooks";
import type { Fix, Problems } from "../python/types.ts";
import { Button } from "../ui/controls.tsx";
import type { History } from "../ui/history.ts";
import { useAnswer } from "../ui/useAnswer.ts";
import { plural, sentence, total } from "../ui/words.ts";
import { Excerpt } from "./ProblemList.tsx";

interface Props<Value> {
  history: History<Value>;
  /** The problems of the current value, or undefined while they are being worked out. */
  problems: Problems | undefined;
  fix(value: Value, unsafe: boolean): Promise<Fix<Value>>;
}

export function Fixes<Value>({ history, problems, fix }: Props<Value>) {
  const value = history.current.value;
  const [done, setDone] = useState<Fix<Value>>();
  const isFixable = problems?.listed.some((problem) => problem.isFixable);
  const offers = useAnswer(
    () => (isFixable ? Promise.all([fix(value, false), fix(value, true)]) : undefined),
    [value, isFixable],
  );
  const [safe, unsafe] = offers.value ?? [];
  const apply = (outcome: Fix<Value>) => {
    history.push(outcome.fixed);
    setDone(outcome);
  };
  return (
    <>
      {done?.fixed === value && <Changes outcome={done} onUndo={history.undo} />}
      {safe && total(safe.applied) > 0 ? (
        <Button icon="wand" isPrimary onClick={() => apply(safe)}>
          Fix {plural(total(safe.applied), "problem")} safely
        </Button>
      ) : (
        unsafe &&
        total(unsafe.applied) > 0 && (
          <div class="stack tight">
            <Button icon="wand" onClick={() => apply(unsafe)}>
              Fix {plural(total(unsafe.applied), "problem")} by guessing
            </Button>
            <p class="hint">This may drop or change something. You will see what, and can undo it.</p>
          </div>
        )
      )}
    </>
  );
}

function Changes({ outcome: { applied, changes }, onUndo }: { outcome: Fix<unknown>; onUndo(): void }) {
  return (
    <section class="changes" aria-label="What changed">
      <div class="spread">
        <h3>Fixed {plural(total(applied), "problem")}</h3>
        <Button icon="undo" onClick={onUndo}>
          Undo fix
        </Button>
      </div>
      <ul>
        {applied.listed.map((problem, index) => (
          <li key={index}>
            {sentence(problem.fix ?? problem.message)}
            <Excerpt problem={problem} />
          </li>
        ))}
        {changes.map((change) => (
          <li key={change}>{sentence(change)}</li>
        ))}
      </ul>
    </section>
  );
}
