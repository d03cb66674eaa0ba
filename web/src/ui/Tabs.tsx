// A row of tabs that the arrow keys move along. The panel of tab `x` has the id `x-panel`.
import type { ComponentChildren } from "preact";

interface Props<Name> {
  label: string;
  class: string;
  tabs: { name: Name; content: ComponentChildren }[];
  selected: Name;
  onSelect(name: Name): void;
}

export function Tabs<Name extends string>({ label, tabs, selected, onSelect, ...rest }: Props<Name>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const index = tabs.findIndex(({ name }) => name === selected);
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    const next = target === undefined ? undefined : tabs.at(target);
    if (!next || next.name === selected) return;
    event.preventDefault();
    onSelect(next.name);
    document.getElementById(`${next.name}-tab`)?.focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={onKeyDown} {...rest}>
      {tabs.map(({ name, content }) => (
        <button
          key={name}
          id={`${name}-tab`}
          type="button"
          role="tab"
          aria-selected={name === selected}
          aria-controls={name === selected ? `${name}-panel` : undefined}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
