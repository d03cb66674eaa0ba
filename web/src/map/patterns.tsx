// A pattern for each colour, so that kingdoms can be told apart without seeing colour.
import { computed, signal } from "@preact/signals";
import { shownLevel } from "../level/shown.ts";
import type { Level } from "../python/types.ts";
import { scale } from "./camera.ts";

export const showsPatterns = signal(true);

/** Strokes in a tile 13 wide, which is a quarter of a hex's height. One for each of HD's sixteen colours. */
const TILES = [
  "M6.5 5.8a.7 .7 0 100 1.4 .7 .7 0 000-1.4",
  "M-1 14L14-1M-1 1l2-2M12 14l2-2",
  "M0 6.5h13",
  "M6.5 0v13",
  "M4 6.5h5M6.5 4v5",
  "M-1-1l15 15M12-1l2 2M-1 12l2 2",
  "M6.5 3.5a3 3 0 100 6 3 3 0 000-6",
  "M0 9l6.5-5L13 9",
  "M0 6.5h13M6.5 0v13",
  "M0 0l13 13M13 0L0 13",
  "M4 6.5h5",
  "M4 4h5v5H4z",
  "M9 0L4 6.5 9 13",
  "M6.5 4v5",
  "M3.5 9h6l-3-5z",
  "M4.5 4.5l4 4M8.5 4.5l-4 4",
];

/** The fill that marks a colour's land. Neutral land has none, and the library hatches a mod's colours. */
export function patternOf(owner: string, use: "map" | "swatch", colours = shownLevel.value?.colours): string {
  const index = Object.keys(colours ?? {}).indexOf(owner);
  return index > 0 ? `url(#${use}-pattern-${(index - 1) % TILES.length})` : "none";
}

/** Zoomed out, the patterns double in size as often as it takes to stay visible. */
const enlargement = computed(() => 2 ** Math.max(0, Math.round(Math.log2(0.7 / scale.value))));

function patterns(use: string, factor: number) {
  return TILES.map((path, index) => (
    <pattern
      key={path}
      id={`${use}-pattern-${index}`}
      width="13"
      height="13"
      patternUnits="userSpaceOnUse"
      patternTransform={`scale(${factor})`}
    >
      <path class="pattern-stroke" d={path} />
    </pattern>
  ));
}

export function PatternDefinitions() {
  return (
    <>
      {patterns("map", enlargement.value)}
      {patterns("swatch", 1.2)}
      <pattern id="sea-grid" width="90" height="52" patternUnits="userSpaceOnUse">
        <path class="grid-stroke" d="M-15 26h30L30 0h30l15 26h30M15 26l15 26h30l15-26" />
      </pattern>
    </>
  );
}

/** A hex in a colour and its pattern. */
export function Swatch({
  owner,
  colours = shownLevel.value?.colours,
}: {
  owner: string;
  colours?: Level["colours"];
}) {
  const hex = "M-11-19h22l11 19-11 19h-22l-11-19z";
  return (
    <svg class="swatch" viewBox="-23 -20 46 40" aria-hidden="true">
      <path d={hex} fill={colours?.[owner] ?? "#ccc"} />
      <path d={hex} fill={patternOf(owner, "swatch", colours)} />
    </svg>
  );
}
