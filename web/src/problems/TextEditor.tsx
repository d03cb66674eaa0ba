// A text area with the problems marked in it. The marks lie in a copy of the text behind it.
import type { RefObject } from "preact";
import { useImperativeHandle, useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "../python/types.ts";
import { Callout } from "../ui/controls.tsx";
import { sentence } from "../ui/words.ts";
import { asShown, withTyping } from "./lineBreaks.ts";
import { placesIn } from "./places.ts";

/** Laying out more than this freezes a phone. */
const MAX_SHOWN_LENGTH = 500_000;

export interface EditorHandle {
  reveal(problem: Problem): void;
}

interface Props {
  label: string;
  text: string;
  problems: Problem[];
  placeholder?: string;
  handle: RefObject<EditorHandle | null>;
  isReadOnly?: boolean;
  onType(text: string): void;
  /** A paste has replaced the whole text. Without this, it counts as typing. */
  onReplace?(text: string): void;
  /** The caret has come to a problem. */
  onProblem?(problem: Problem): void;
}

export function TextEditor(props: Props) {
  const { label, text, problems, placeholder, handle, isReadOnly, onType, onReplace, onProblem } = props;
  const whole = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const backdrop = useRef<HTMLDivElement>(null);
  const [atCaret, setAtCaret] = useState<Problem>();
  const isTooLong = text.length > MAX_SHOWN_LENGTH;
  const shown = useMemo(() => asShown(text.slice(0, MAX_SHOWN_LENGTH)), [text]);
  const places = useMemo(() => placesIn(shown, problems), [shown, problems]);

  useImperativeHandle(handle, () => ({
    reveal(problem) {
      const index = places.findIndex((place) => place.problem === problem);
      const [place, mark] = [places[index], backdrop.current?.querySelectorAll("mark")[index]];
      if (!place || !mark || !area.current) return;
      // On a phone, the focus would bring up the keyboard over what is being shown.
      if (!matchMedia("(pointer: coarse)").matches) area.current.focus({ preventScroll: true });
      area.current.setSelectionRange(place.start, place.end);
      area.current.scrollTop = mark.offsetTop - area.current.clientHeight / 3;
      setAtCaret(problem);
      requestAnimationFrame(() => whole.current?.scrollIntoView({ block: "nearest" }));
    },
  }));

  const onPaste = (event: ClipboardEvent) => {
    const { selectionStart = 0, selectionEnd = 0 } = area.current ?? {};
    const pasted = event.clipboardData?.getData("text");
    if (!onReplace || !pasted || (shown.slice(0, selectionStart) + shown.slice(selectionEnd)).trim()) return;
    event.preventDefault();
    onReplace(pasted);
  };

  const followCaret = () => {
    const caret = area.current?.selectionStart ?? -1;
    const found = places.find(({ start, end }) => start <= caret && caret <= end)?.problem;
    setAtCaret(found);
    if (found) onProblem?.(found);
  };

  return (
    <div ref={whole} class="stack tight">
      <div class="editor mono">
        <div ref={backdrop} class="backdrop" inert>
          {places.flatMap(({ start, end, problem }, index) => [
            shown.slice(places[index - 1]?.end ?? 0, start),
            <mark key={index} class={problem === atCaret ? `${problem.severity} current` : problem.severity}>
              {shown.slice(start, end)}
            </mark>,
          ])}
          {places.length > 0 && `${shown.slice(places.at(-1)?.end)}\n`}
        </div>
        <textarea
          ref={area}
          aria-label={label}
          placeholder={placeholder}
          value={shown}
          readOnly={isTooLong || isReadOnly}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={(event) => onType(withTyping(text, event.currentTarget.value))}
          onPaste={onPaste}
          onClick={followCaret}
          onKeyUp={followCaret}
          onScroll={(event) => backdrop.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
      {isTooLong && <p class="hint">This text is too long to edit here, so only its start is shown.</p>}
      {atCaret && problems.includes(atCaret) && (
        <Callout severity={atCaret.severity}>{sentence(atCaret.message)}</Callout>
      )}
    </div>
  );
}
