// Choosing one of the legal moves on the map: first a unit or a thing to buy, then a lit hex.
import { batch, computed, signal } from "@preact/signals";
import { tiles } from "../level/selection.ts";
import { keyOf } from "../map/geometry.ts";
import type { Position } from "../python/types.ts";
import { act, isPlaying, phase, turn } from "./game.ts";

/** A unit that is to move, or a thing that the province at `source` is to buy. */
export const held = signal<{ source: Position; thing: string | null } | null>(null);
/** The user's hex that was last picked, which says whose money is shown. */
const home = signal<Position | null>(null);

const moves = computed(() => (isPlaying.value && phase.value === "user" ? (turn.value?.moves ?? []) : []));
const isSame = (a: Position, b: Position) => keyOf(a) === keyOf(b);

/** The province that pays: the one last picked, or else the richest. */
export const province = computed(() => {
  const own = turn.value?.level.summary.provinces.filter(({ owner }) => owner === turn.value?.toMove) ?? [];
  const picked = home.value && tiles.value.get(keyOf(home.value))?.province;
  return own.find((one) => one === picked) ?? own.sort((a, b) => b.money - a.money)[0];
});

/** The things that the province can buy now. */
export const forSale = computed(() => {
  const payer = province.value?.position;
  return new Set(
    moves.value.flatMap(([source, , thing]) => (thing && payer && isSame(source, payer) ? thing : [])),
  );
});

export const movableUnits = computed(() => [
  ...new Map(moves.value.flatMap(([source, , thing]) => (thing ? [] : [[keyOf(source), source]]))).values(),
]);

/** Where what is held may go. */
export const targets = computed(() => {
  const chosen = held.value;
  return moves.value.flatMap(([source, target, thing]) =>
    chosen && thing === chosen.thing && isSame(source, chosen.source) ? [target] : [],
  );
});

/** Take up a thing to buy, or put it down again. */
export function toggleBuying(thing: string): void {
  const source = province.value?.position;
  held.value = source && held.value?.thing !== thing ? { source, thing } : null;
}

/** Act on a tap. Land of others that is not lit is tried too, so that the library says why it cannot be taken. */
export function pickHex(position: Position): void {
  if (phase.value !== "user") return;
  const [chosen, tile] = [held.value, tiles.value.get(keyOf(position))];
  const isOwn = tile?.owner === turn.value?.toMove && !!tile?.province;
  const isHere = (other: Position) => isSame(other, position);
  if (chosen && tile && (!isOwn || targets.value.some(isHere))) {
    act([chosen.source, position, chosen.thing]);
    return;
  }
  const takesUnit = movableUnits.value.some(isHere) && !(chosen?.thing === null && isHere(chosen.source));
  batch(() => {
    if (isOwn) home.value = position;
    held.value = takesUnit ? { source: position, thing: null } : null;
  });
}

moves.subscribe(() => {
  held.value = null;
});
