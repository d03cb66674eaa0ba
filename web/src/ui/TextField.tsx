// Fields that are typed in. Each key is applied at once, so closing the page loses nothing.
import { useId, useRef, useState } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  /** Apply what was typed. The promise gives the reason, if it is refused. */
  onChange(value: Value): Promise<string | undefined>;
}

/** It shows what was typed while it has the focus, and for as long as that is being applied or is refused. */
export function TextField(
  props: Props<string> & { placeholder?: string; isNumber?: boolean; rows?: number },
) {
  const [entry, setEntry] = useState<{ text: string; isApplied?: boolean; refusal?: string }>();
  const hasFocus = useRef(false);
  const id = useId();
  const onInput = async ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) => {
    const typed = { text, refusal: entry?.refusal };
    setEntry(typed);
    const refusal = await props.onChange(text);
    const settled = refusal || hasFocus.current ? { text, refusal, isApplied: !refusal } : undefined;
    setEntry((current) => (current === typed ? settled : current));
  };
  const shared = {
    id,
    value: entry?.text ?? props.value,
    placeholder: props.placeholder,
    "aria-invalid": !!entry?.refusal,
    "aria-describedby": entry?.refusal && `${id}-refusal`,
    onInput,
    onFocus: () => (hasFocus.current = true),
    onBlur: () => {
      hasFocus.current = false;
      setEntry((current) => (current?.isApplied ? undefined : current));
    },
  };
  return (
    <>
      <div class={props.rows ? "field wide" : "field"}>
        <label for={id}>{props.label}</label>
        {props.rows ? (
          <textarea rows={props.rows} {...shared} />
        ) : props.isNumber ? (
          <input type="number" {...shared} />
        ) : (
          <input type="text" autocomplete="off" {...shared} />
        )}
      </div>
      {entry?.refusal && (
        <p id={`${id}-refusal`} class="wide refusal" role="alert">
          Not saved: {entry.refusal}
        </p>
      )}
    </>
  );
}

export function NumberField({ label, value, onChange }: Props<number>) {
  const change = async (text: string) => {
    if (text === "") return undefined;
    return Number.isSafeInteger(Number(text)) ? onChange(Number(text)) : "This is not a whole number.";
  };
  return <TextField label={label} value={String(value)} onChange={change} isNumber />;
}
