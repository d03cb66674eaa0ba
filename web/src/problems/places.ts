// Turns the library's lines and columns into offsets in a text area.
import type { Problem } from "../python/types.ts";

export interface Place {
  start: number;
  end: number;
  problem: Problem;
}

const MAX_MARK_LENGTH = 40;
/** A quoted string, a word or number, or else one character. */
const WORD = /^(?:"[^"\n]*"|[^\s,#@:"'[\]{}]+|[^\n])/u;

/** The word at each problem's place, in order and without overlaps. A place at the end of a line is empty. */
export function placesIn(shown: string, problems: Problem[]): Place[] {
  const lineStarts = [0, ...Array.from(shown.matchAll(/\n/g), (match) => match.index + 1)];
  const hasPairs = /[\u{10000}-\u{10ffff}]/u.test(shown); // Python counts these once, JavaScript twice.
  const starts = problems.flatMap((problem) => {
    const lineStart = problem.line === null ? undefined : lineStarts[problem.line - 1];
    if (lineStart === undefined) return [];
    const before = (problem.column ?? 1) - 1;
    const skipped = hasPairs
      ? [...shown.slice(lineStart, lineStart + 2 * before)].slice(0, before).join("").length
      : before;
    return [{ start: Math.min(lineStart + skipped, shown.length), problem }];
  });
  starts.sort((a, b) => a.start - b.start);
  return starts.map(({ start, problem }, index) => {
    const length = WORD.exec(shown.slice(start, start + MAX_MARK_LENGTH))?.[0].length ?? 0;
    return { start, end: Math.min(start + length, starts[index + 1]?.start ?? shown.length), problem };
  });
}
