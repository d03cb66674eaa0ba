// Touch and mouse on the map. One finger draws or pans, two fingers pan and zoom, and a tap picks a hex.
import { selectedHex, selectHex } from "../level/selection.ts";
import { isPlaying } from "../play/game.ts";
import { pickHex } from "../play/moves.ts";
import { cancelStroke, extendStroke, finishStroke, hoveredHex, isDrawing, startStroke } from "./brush.ts";
import { pan, toMap, zoom } from "./camera.ts";
import { hexAt, keyOf, type Point } from "./geometry.ts";

/** How many pixels a finger may slide in a tap. */
const TAP_SLACK = 8;
const WHEEL_PIXELS_TO_DOUBLE = 350;

const pointers = new Map<number, Point>();
let gesture: "draw" | "tap" | "move" = "move";

function pointOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function onPointerDown(event: PointerEvent): void {
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, pointOf(event));
  cancelStroke(); // The first finger of a pinch was not meant to draw.
  if (pointers.size > 1 || event.button !== 0) gesture = "move";
  else gesture = isDrawing.value ? "draw" : "tap";
  if (gesture !== "draw") return;
  selectHex(null);
  startStroke(toMap(pointOf(event)));
}

function onPointerMove(event: PointerEvent): void {
  const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
  hoveredHex.value = !from && event.pointerType === "mouse" ? hexAt(toMap(to)) : null;
  if (!from || (gesture === "tap" && distance(from, to) < TAP_SLACK)) return;
  pointers.set(event.pointerId, to);
  if (gesture === "draw") {
    extendStroke(toMap(to));
    return;
  }
  gesture = "move";
  pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  const other = [...pointers.values()].find((point) => point !== to);
  if (other && distance(from, other) > 0) {
    zoom(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }
}

function onPointerUp(event: PointerEvent): void {
  if (!pointers.delete(event.pointerId)) return;
  if (gesture === "draw") finishStroke();
  if (gesture !== "tap") return;
  const hex = hexAt(toMap(pointOf(event)));
  if (isPlaying.value) pickHex(hex);
  else selectHex(selectedHex.value && keyOf(selectedHex.value) === keyOf(hex) ? null : hex);
}

function onPointerCancel(event: PointerEvent): void {
  pointers.delete(event.pointerId);
  cancelStroke();
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  // A pinch on a touchpad arrives as small steps with Ctrl held, and Firefox may count in lines.
  const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
  zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), pointOf(event));
}

export const pointerHandlers = {
  onPointerDown,
  onPointerMove,
  onPointerUp,
  onPointerCancel,
  onWheel,
  onPointerLeave: () => (hoveredHex.value = null),
  // Left alone, a quick stroke counts as a fling, and the browser ignores the next tap to stop it.
  onTouchMove: (event: Event) => event.preventDefault(),
  onContextMenu: (event: Event) => event.preventDefault(), // The right button pans.
};
