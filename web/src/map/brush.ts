// The drawing tools, and the strokes made with them. A stroke is shown at once, while Python catches up.
import { computed, effect, signal, untracked } from "@preact/signals";
import { edit, preview } from "../level/edits.ts";
import { tiles } from "../level/selection.ts";
import { isEditable } from "../level/shown.ts";
import { isViewCurrent, refresh, view } from "../level/view.ts";
import { work } from "../level/work.ts";
import type { Edit, Position } from "../python/types.ts";
import { panel } from "../ui/navigation.ts";
import { fitLand } from "./camera.ts";
import { boxAround, centreOf, hexesAlong, hexesAround, isInside, keyOf, type Point } from "./geometry.ts";

/** `move`, `land`, `sea`, `clear`, `crop`, or the name of a piece or unit. */
export const tool = signal("land");
export const radius = signal(0);
/** Whether a unit that is placed may move in the first turn. */
export const placesReadyUnits = signal(false);
export const chosenColour = signal("");

/** The chosen colour if the level's game has it, and otherwise its first kingdom's colour. */
export const colour = computed(() => {
  const names = Object.keys(view.value?.level?.colours ?? {});
  return names.includes(chosenColour.value) ? chosenColour.value : (names[1] ?? "");
});
export const isDrawing = computed(() => panel.value === "draw" && tool.value !== "move" && isEditable.value);

/** Where the mouse is, to show what the brush would cover. */
export const hoveredHex = signal<Position | null>(null);

export interface Stroke {
  tool: string;
  colour: string;
  start: Point;
  end: Point;
  hexes: Map<string, Position>;
}

export const activeStroke = signal<Stroke | null>(null);
/** Strokes that have ended, but are not yet in the picture. */
export const finishedStrokes = signal<Stroke[]>([]);

export function startStroke(point: Point): void {
  const stroke = { tool: tool.value, colour: colour.value, start: point, end: point, hexes: new Map() };
  activeStroke.value = extended(stroke, point);
}

export function extendStroke(point: Point): void {
  const before = activeStroke.value;
  if (!before) return;
  const after = extended(before, point);
  activeStroke.value = after;
  if (after.tool === "crop" || after.hexes.size === before.hexes.size) return;
  preview(() => (activeStroke.value?.start === after.start ? editOf(activeStroke.value) : null));
}

export function cancelStroke(): void {
  if (!activeStroke.value) return;
  activeStroke.value = null;
  refresh(); // Takes the preview off the screen.
}

// A crop from the keyboard waits for its second corner, and must not outlast its tool or its level.
effect(() => {
  void [tool.value, isDrawing.value, work.value];
  untracked(cancelStroke);
});

export async function finishStroke(): Promise<void> {
  const stroke = activeStroke.value;
  activeStroke.value = null;
  if (!stroke?.hexes.size) return;
  finishedStrokes.value = [...finishedStrokes.value, stroke];
  await edit(editOf(stroke));
  finishedStrokes.value = finishedStrokes.value.filter((other) => other !== stroke);
  if (!activeStroke.value && !isViewCurrent.value) refresh(); // The library refused the whole stroke.
  if (stroke.tool !== "crop") return;
  fitLand();
  if (tool.value === "crop") tool.value = "move"; // So that the next touch does not crop again.
}

function extended(stroke: Stroke, end: Point): Stroke {
  const keyed = (positions: Position[]) => positions.map((at): [string, Position] => [keyOf(at), at]);
  if (stroke.tool === "crop") {
    const box = boxAround([stroke.start, end]);
    const land = Array.from(tiles.value.values(), (tile) => tile.position);
    return { ...stroke, end, hexes: new Map(keyed(land.filter((at) => isInside(centreOf(at), box)))) };
  }
  const added = hexesAlong(stroke.end, end).flatMap((centre) => hexesAround(centre, radius.value));
  return { ...stroke, end, hexes: new Map([...stroke.hexes, ...keyed(added)]) };
}

function editOf(stroke: Stroke): Edit {
  const where = [...stroke.hexes.values()];
  if (stroke.tool === "land") return ["paint", where, stroke.colour];
  if (stroke.tool === "sea") return ["remove_land", where, { skip_sea: true }];
  if (stroke.tool === "clear") return ["remove", where, { skip_sea: true }];
  if (stroke.tool === "crop") return ["crop", where];
  return ["place", where, stroke.tool, { skip_sea: true, ready: placesReadyUnits.value }];
}
