// A hook for what Python works out on behalf of one component.
import { useEffect, useMemo, useState } from "preact/hooks";

interface Answer<Value> {
  value?: Value;
  error?: string;
}

/** The outcome of `ask()` for exactly these inputs. It is empty until that is known, and never stale. */
export function useAnswer<Value>(ask: () => Promise<Value> | undefined, inputs: unknown[]): Answer<Value> {
  const question = useMemo(() => ask, inputs);
  const [last, setLast] = useState<Answer<Value> & { question?: unknown }>({});
  useEffect(() => {
    let isWanted = true;
    question()?.then(
      (value) => isWanted && setLast({ question, value }),
      (error: Error) => isWanted && setLast({ question, error: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [question]);
  return last.question === question ? last : {};
}
