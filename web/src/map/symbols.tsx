// The library's symbols for pieces and units, for the tool buttons and for strokes.
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { view } from "../level/view.ts";
import { python } from "../python/api.ts";
import type { Symbols } from "../python/types.ts";
import { sayError } from "../ui/toast.ts";

export const things = signal<Symbols["things"]>({ all: [], units: [], forSale: [] });

/** These have ids of their own, since a picture holds only the symbols that it uses. */
export const symbolOf = (thing: string) => `#tool-antiyoy-${thing}`;

/** Parse a picture as XML. It holds no script, and the content security policy would stop one. */
export function parseSvg(source: string): Element {
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

export function SymbolDefinitions() {
  const group = useRef<SVGGElement>(null);
  const isNeeded = things.value.all.length > 0 || view.value !== null; // The first picture comes first.
  useEffect(() => {
    if (!isNeeded) return;
    python.symbols().then((symbols) => {
      const definitions = [...parseSvg(symbols.svg).querySelectorAll("defs > [id]")];
      for (const definition of definitions) definition.id = `tool-${definition.id}`;
      group.current?.replaceChildren(...definitions);
      things.value = symbols.things;
    }, sayError);
  }, [isNeeded]);
  return <g ref={group} />;
}

export function ThingIcon({ thing }: { thing: string }) {
  return (
    <svg class="thing" viewBox="-22 -22 44 44" aria-hidden="true">
      <rect x="-22" y="-22" width="44" height="44" rx="10" />
      <use href={symbolOf(thing)} />
    </svg>
  );
}
