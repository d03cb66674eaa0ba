// The upper layer of the map: strokes that Python has not drawn yet, problems, moves, and the cursor.
// It is an SVG of its own, so that a stroke does not repaint the picture under it.

import { markedProblems, selectedHex, selectedProblem, tiles } from "../level/selection.ts";
import { shownLevel } from "../level/shown.ts";
import { held, movableUnits, targets } from "../play/moves.ts";
import type { Position, Severity } from "../python/types.ts";
import { activeStroke, finishedStrokes, hoveredHex, isDrawing, radius, type Stroke, tool } from "./brush.ts";
import { viewBox } from "./camera.ts";
import { boxAround, centreOf, hexesAround, keyOf, outlineOf } from "./geometry.ts";
import { symbolOf } from "./symbols.tsx";

export function Overlay() {
  return (
    <svg class="layer overlay" viewBox={viewBox.value} aria-hidden="true">
      <Strokes />
      <Marks />
      <Moves />
      <Cursor />
    </svg>
  );
}

function Strokes() {
  const strokes = [...finishedStrokes.value, ...(activeStroke.value ? [activeStroke.value] : [])];
  return (
    <g class="strokes">
      {strokes.map((stroke, index) => (
        <StrokeShape key={index} stroke={stroke} />
      ))}
    </g>
  );
}

/** The part of a stroke that the picture does not show yet. */
function StrokeShape({ stroke: { tool, colour, hexes, start, end } }: { stroke: Stroke }) {
  const tileAt = (position: Position) => tiles.value.get(keyOf(position));
  const where = [...hexes.values()];
  if (tool === "crop") {
    const { left, top, right, bottom } = boxAround([start, end]);
    const dropped = [...tiles.value].flatMap(([key, tile]) => (hexes.has(key) ? [] : [tile.position]));
    return (
      <>
        <path class="dropped" d={outlineOf(dropped)} />
        <rect class="crop" x={left} y={top} width={right - left} height={bottom - top} />
      </>
    );
  }
  if (tool === "land") {
    const painted = where.filter((at) => tileAt(at)?.owner !== colour);
    return <path d={outlineOf(painted)} fill={shownLevel.value?.colours[colour]} />;
  }
  if (tool === "sea") return <path class="sunk" d={outlineOf(where.filter(tileAt))} />;
  const thing = tool === "clear" ? null : tool;
  return where.map((at) => {
    const tile = tileAt(at);
    return (
      tile &&
      tile.thing !== thing && (
        <g key={keyOf(at)}>
          <path d={outlineOf([at])} fill={shownLevel.value?.colours[tile.owner]} />
          {thing && <use href={symbolOf(thing)} {...centreOf(at)} />}
        </g>
      )
    );
  });
}

/** Errors and warnings are always marked. A note is marked when it is picked. */
function Marks() {
  const outline = (severity: Severity) =>
    outlineOf(
      markedProblems.value.flatMap((problem) => (problem.severity === severity ? problem.positions : [])),
    );
  const picked = selectedProblem.value;
  return (
    <>
      <path class="mark warning" d={outline("warning")} />
      <path class="mark error" d={outline("error")} />
      {picked && <path class={`mark picked ${picked.severity}`} d={outlineOf(picked.positions)} />}
    </>
  );
}

/** In a game: a ring round each unit that can move, or else all but the legal targets dimmed. */
function Moves() {
  const chosen = held.value;
  if (!chosen) {
    return movableUnits.value.map((at) => (
      <circle key={keyOf(at)} class="movable" cx={centreOf(at).x} cy={centreOf(at).y} r={22} />
    ));
  }
  const lit = new Set([...targets.value, ...(chosen.thing ? [] : [chosen.source])].map(keyOf));
  const rest = [...tiles.value].flatMap(([key, { position }]) => (lit.has(key) ? [] : [position]));
  return (
    <>
      <path class="dimmed" d={outlineOf(rest)} />
      <path class="target" d={outlineOf(targets.value)} />
    </>
  );
}

function Cursor() {
  const brush = isDrawing.value && tool.value !== "crop" && hoveredHex.value;
  return (
    <>
      {brush && <path class="brush" d={outlineOf(hexesAround(brush, radius.value))} />}
      {selectedHex.value && <path class="cursor" d={outlineOf([selectedHex.value])} />}
    </>
  );
}
