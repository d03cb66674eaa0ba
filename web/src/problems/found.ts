// The problems in one of Python's answers.
import type { Problem, Problems } from "../python/types.ts";

/** One value for every empty list, so that what is worked out from it is not worked out again. */
export const NO_PROBLEMS: Problem[] = [];

/** Undefined if there is no answer yet, or the check failed. */
export function foundIn(answer: { problems: Problems | string } | null): Problems | undefined {
  return typeof answer?.problems === "object" ? answer.problems : undefined;
}

export function worstOf({ counts }: Problems): "error" | "warning" | "fine" {
  return counts.error ? "error" : counts.warning ? "warning" : "fine";
}
