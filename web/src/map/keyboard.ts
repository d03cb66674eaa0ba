// The map without a pointer: the arrows move a cursor, and Enter uses the tool there.
import { selectedHex, selectHex } from "../level/selection.ts";
import { isPlaying } from "../play/game.ts";
import { held, pickHex } from "../play/moves.ts";
import {
  activeStroke,
  cancelStroke,
  extendStroke,
  finishStroke,
  isDrawing,
  startStroke,
  tool,
} from "./brush.ts";
import { fitLand, keepInSight, visible, zoom } from "./camera.ts";
import { centreOf, hexAt } from "./geometry.ts";

export const KEYBOARD_HELP =
  "The arrow keys move from hex to hex. Enter draws with the tool chosen under Draw; to crop, press it at two corners. Under Play, Enter picks a unit and then its target. Plus and minus zoom, and 0 shows all the land.";
export const ZOOM_STEP = 1.5;

function step(up: number, right: number): void {
  const { left, top, right: far, bottom } = visible.value;
  if (selectedHex.value) {
    // Each column stands half a hex higher than the last, so a level path drops a row at every second one.
    const [row, column] = selectedHex.value;
    selectHex([row + up + Math.floor(column / 2) - Math.floor((column + right) / 2), column + right]);
  } else {
    selectHex(hexAt({ x: (left + far) / 2, y: (top + bottom) / 2 }));
  }
  if (!selectedHex.value) return;
  keepInSight(selectedHex.value);
  extendStroke(centreOf(selectedHex.value));
}

function applyTool(): void {
  if (selectedHex.value && isPlaying.value) pickHex(selectedHex.value);
  if (!selectedHex.value || !isDrawing.value) return;
  const isFirstCorner = tool.value === "crop" && !activeStroke.value;
  if (!activeStroke.value) startStroke(centreOf(selectedHex.value));
  if (!isFirstCorner) finishStroke();
}

function cancel(): void {
  if (activeStroke.value) cancelStroke();
  else if (held.value) held.value = null;
  else selectHex(null);
}

const ACTIONS: Record<string, () => void> = {
  ArrowUp: () => step(1, 0),
  ArrowDown: () => step(-1, 0),
  ArrowLeft: () => step(0, -1),
  ArrowRight: () => step(0, 1),
  Enter: applyTool,
  " ": applyTool,
  Escape: cancel,
  "+": () => zoom(ZOOM_STEP),
  "=": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  "0": fitLand,
};

export function onKeyDown(event: KeyboardEvent): void {
  const action = ACTIONS[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}
