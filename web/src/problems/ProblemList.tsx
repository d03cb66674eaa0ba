// Problems in plain words, for levels and VCMI files alike.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Problem, Problems } from "../python/types.ts";
import { Callout } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { label, plural, sentence, tally, total } from "../ui/words.ts";
import { worstOf } from "./found.ts";

/** The count of problems, and what that means for the user. `gap` says what could not be checked. */
export function Verdict({
  problems,
  meanings,
  gap,
}: {
  problems: Problems | string;
  meanings: Record<string, string>;
  gap?: string;
}) {
  if (typeof problems === "string")
    return <Callout severity="error">This could not be checked. {problems}</Callout>;
  const worst = worstOf(problems);
  const tone = gap && worst === "fine" ? "note" : worst;
  return (
    <div class={`verdict ${tone}`} role="status">
      <Icon name={tone === "fine" ? "check" : tone} />
      <div>
        <h2>{tone === "note" && !total(problems) ? "Only partly checked" : tally(problems)}</h2>
        {tone !== "note" && <p>{meanings[worst]}</p>}
        {gap && <p>{gap}</p>}
      </div>
    </div>
  );
}

interface Props {
  label: string;
  problems: Problems;
  selected?: Problem | null;
  /** Buttons that lead to the problem's places. */
  links?(problem: Problem, index: number): ComponentChildren;
}

export function ProblemList({ label: name, problems, selected, links }: Props) {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  const unlisted = total(problems) - problems.listed.length;
  if (!problems.listed.length) return null;
  return (
    <ul ref={list} class="problems" aria-label={name}>
      {problems.listed.map((problem, index) => (
        <li key={index} class={problem.severity} aria-current={problem === selected} data-code={problem.code}>
          <Icon name={problem.severity} />
          <div>
            <p>
              <span class="unseen">{label(problem.severity)}: </span>
              {sentence(problem.message)}
            </p>
            {problem.fix && <p class="hint">To fix: {problem.fix}</p>}
            <div class="links">{links?.(problem, index)}</div>
          </div>
        </li>
      ))}
      {unlisted > 0 && <li class="hint">And {plural(unlisted, "more", "more")}.</li>}
    </ul>
  );
}

/** The text around a problem, with its place marked. */
export function Excerpt({ problem: { excerpt, caret } }: { problem: Problem }) {
  if (!excerpt) return null;
  const characters = [...excerpt];
  return (
    <p class="excerpt mono">
      {characters.slice(Math.max(0, caret - 16), caret).join("")}
      <mark>{characters[caret] ?? " "}</mark>
      {characters.slice(caret + 1, caret + 20).join("")}
    </p>
  );
}
