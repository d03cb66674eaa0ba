// Which part of the map is on the screen. A screen point is in pixels from the map's top left corner.
import { computed, signal } from "@preact/signals";
import { markedProblems, tiles } from "../level/selection.ts";
import type { Position } from "../python/types.ts";
import { type Box, boxAround, centreOf, grown, isInside, type Point } from "./geometry.ts";

const SCALES = { least: 0.04, most: 4 };
/** Room around the outermost hexes' centres, in the picture's units. */
const MARGIN = 52;
/** Pixels at the top that framing leaves to the map's buttons. */
const BUTTONS = 42;

/** A small level is not blown up to more than this, so that there is sea to draw on. */
const LEAST_FITTED_WIDTH = 520;

const size = signal({ width: 1, height: 1 });
const camera = signal({ x: 0, y: 0, scale: 1 });
/** Until the user moves the camera, it keeps all the land in sight when the map is resized. */
let isFitted = true;

export const scale = computed(() => camera.value.scale);

export const visible = computed((): Box => {
  const [start, end] = [toMap({ x: 0, y: 0 }), toMap({ x: size.value.width, y: size.value.height })];
  return { left: start.x, top: start.y, right: end.x, bottom: end.y };
});

export const viewBox = computed(() => {
  const { left, top, right, bottom } = visible.value;
  return `${left} ${top} ${right - left} ${bottom - top}`;
});

export function toMap(point: Point): Point {
  const [{ x, y, scale }, { width, height }] = [camera.value, size.value];
  return { x: x + (point.x - width / 2) / scale, y: y + (point.y - height / 2) / scale };
}

export function resize(width: number, height: number): void {
  if (!width || !height) return;
  size.value = { width, height };
  if (isFitted) fitLand();
}

export function pan(right: number, down: number): void {
  const { x, y, scale } = camera.value;
  camera.value = { x: x - right / scale, y: y - down / scale, scale };
  isFitted = false;
}

/** Zoom about a screen point, or else about the middle. */
export function zoom(factor: number, about?: Point): void {
  const { x, y, scale } = camera.value;
  const fixed = about ? toMap(about) : { x, y };
  const next = Math.min(Math.max(scale * factor, SCALES.least), SCALES.most);
  const ratio = scale / next;
  camera.value = { x: fixed.x + (x - fixed.x) * ratio, y: fixed.y + (y - fixed.y) * ratio, scale: next };
  isFitted = false;
}

/** Show all the land, with the problems that lie just off its coast. */
export function fitLand(): void {
  const land = Array.from(tiles.peek().values(), (tile) => tile.position);
  const near = grown(boxAround(land.map(centreOf)), 5 * MARGIN);
  const marked = markedProblems.peek().flatMap((problem) => problem.positions);
  frame(
    [...land, ...marked.filter((at) => isInside(centreOf(at), near))],
    Math.min(size.peek().width / LEAST_FITTED_WIDTH, 1.25),
  );
  isFitted = true;
}

/** Centre some hexes, close enough to make them out. */
export function lookAt(positions: Position[]): void {
  frame(positions, Math.max(camera.value.scale, 0.8));
  isFitted = false;
}

export function keepInSight(position: Position): void {
  if (isInside(centreOf(position), grown(visible.value, -MARGIN))) return;
  camera.value = { ...centreOf(position), scale: camera.value.scale };
  isFitted = false;
}

function frame(positions: Position[], mostScale: number): void {
  if (!positions.length) return;
  const { left, top, right, bottom } = boxAround(positions.map(centreOf));
  const { width, height } = size.peek();
  const fitting = Math.min(
    width / (right - left + 2 * MARGIN),
    (height - BUTTONS) / (bottom - top + 2 * MARGIN),
  );
  const scale = Math.max(SCALES.least, Math.min(fitting, mostScale));
  camera.value = { x: (left + right) / 2, y: (top + bottom - BUTTONS / scale) / 2, scale };
}
