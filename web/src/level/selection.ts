// The hex and the problem that the user has picked. Each leads to the other.
import { computed, signal } from "@preact/signals";
import { keyOf } from "../map/geometry.ts";
import { isPlaying } from "../play/game.ts";
import type { Position, Problem } from "../python/types.ts";
import { label } from "../ui/words.ts";
import { shownLevel, shownProblems } from "./shown.ts";
import { work } from "./work.ts";

export const selectedHex = signal<Position | null>(null);
const pickedProblem = signal<Problem | null>(null);

/** The problems that the map shows. */
export const markedProblems = computed(() => (isPlaying.value ? [] : (shownProblems.value?.listed ?? [])));
export const selectedProblem = computed(() =>
  markedProblems.value.find((one) => one === pickedProblem.value),
);

export const tiles = computed(() => {
  const { tiles: listed = [], summary } = shownLevel.value ?? {};
  return new Map(
    listed.map(([row, column, owner, thing, index, isReady]) => {
      const position: Position = [row, column];
      return [
        keyOf(position),
        { position, owner, thing, isReady, province: summary?.provinces[index ?? -1] },
      ];
    }),
  );
});

export function problemsAt(position: Position): Problem[] {
  return markedProblems.value.filter(({ positions }) =>
    positions.some((at) => keyOf(at) === keyOf(position)),
  );
}

export function selectHex(position: Position | null): void {
  selectedHex.value = position;
  pickedProblem.value = (position && problemsAt(position)[0]) ?? null;
}

export function selectProblem(problem: Problem): void {
  selectedHex.value = null;
  pickedProblem.value = problem;
}

/** Such as `Green, capital, in Fernhold`. */
export function describeHex(position: Position): string {
  const tile = tiles.value.get(keyOf(position));
  if (!tile) return "Sea";
  const parts = [tile.owner, tile.thing, tile.isReady && "ready"].filter(Boolean);
  return label(parts.join(", ")) + (tile.province?.name ? `, in ${tile.province.name}` : "");
}

work.subscribe(() => selectHex(null));
isPlaying.subscribe(() => selectHex(null));
