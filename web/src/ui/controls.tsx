// Buttons and form fields, each with its label.
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Severity } from "../python/types.ts";
import { Icon, type IconName } from "./Icon.tsx";
import { label as toLabel } from "./words.ts";

interface ButtonProps {
  icon?: IconName;
  isPrimary?: boolean;
  disabled?: boolean;
  onClick?(): void;
  children: ComponentChildren;
}

export function Button({ icon, isPrimary, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={isPrimary ? "button primary" : "button"} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick(): void }) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function FileButton({
  accept,
  onFile,
  ...rest
}: ButtonProps & { accept?: string; onFile(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = ""; // So that the same file can be chosen again.
        }}
      />
    </>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A message in a coloured box, which a screen reader reads out when it appears. */
export function Callout({ severity, children }: { severity: Severity; children: ComponentChildren }) {
  return (
    <p class={`callout ${severity}`} role="alert">
      <Icon name={severity} />
      <span>{children}</span>
    </p>
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  /** If it returns a promise, the field shows what was entered until that ends, and then `value` again. */
  onChange(value: Value): unknown;
}

/** What a field shows: the user's entry while it is being applied, and otherwise the true value. */
function useEntry<Value>({ value, onChange }: FieldProps<Value>) {
  const [entry, setEntry] = useState<Value>();
  const apply = async (entered: Value) => {
    setEntry(entered);
    await onChange(entered);
    setEntry((current) => (current === entered ? undefined : current));
  };
  return { shown: entry ?? value, apply };
}

export function Select(props: FieldProps<string> & { options: string[]; names?: Record<string, string> }) {
  const { shown, apply } = useEntry(props);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={shown} onChange={(event) => apply(event.currentTarget.value)}>
        {[...new Set([...props.options, props.value])].map((option) => (
          <option key={option} value={option}>
            {props.names?.[option] ?? toLabel(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox(props: FieldProps<boolean>) {
  const { shown, apply } = useEntry(props);
  return (
    <label class="checkbox">
      <input type="checkbox" checked={shown} onChange={(event) => apply(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

/** A box to tick for each option. */
export function Checkboxes(props: FieldProps<string[]> & { options: string[] }) {
  const { shown, apply } = useEntry(props);
  const toggled = (option: string) => props.options.filter((one) => shown.includes(one) !== (one === option));
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="row tight">
        {props.options.map((option) => (
          <label key={option} class="checkbox">
            <input type="checkbox" checked={shown.includes(option)} onChange={() => apply(toggled(option))} />
            {toLabel(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface Option<Value> {
  value: Value;
  label: string;
  picture?: ComponentChildren;
}

/** Radio buttons. `look` is the class that lays them out. */
export function Choice<Value>(props: FieldProps<Value> & { look: string; options: Option<Value>[] }) {
  const name = useId();
  return (
    <div class={`choice ${props.look}`} role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label, picture }) => (
        <label key={label} title={label}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {picture}
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}
