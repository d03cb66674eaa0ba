// Where hexes lie in the library's SVG, with the centre of hex 0,0 as the origin.
import type { Position } from "../python/types.ts";

export interface Point {
  x: number;
  y: number;
}

export const COLUMN_WIDTH = 45;
export const HALF_HEIGHT = 26;

export const keyOf = ([row, column]: Position) => `${row},${column}`;

export function centreOf([row, column]: Position): Point {
  return { x: column * COLUMN_WIDTH, y: -(2 * row + column) * HALF_HEIGHT };
}

export function hexAt({ x, y }: Point): Position {
  const inColumn = (column: number): Position => [Math.round((-y / HALF_HEIGHT - column) / 2) + 0, column];
  const away = (position: Position) => Math.hypot(centreOf(position).x - x, centreOf(position).y - y);
  const left = inColumn(Math.floor(x / COLUMN_WIDTH));
  const right = inColumn(left[1] + 1);
  return away(left) <= away(right) ? left : right;
}

/** The hexes under a straight line, so that a quick stroke leaves no gaps. */
export function hexesAlong(from: Point, to: Point): Position[] {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (HALF_HEIGHT / 2)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) =>
    hexAt({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }),
  );
}

export function hexesAround([row, column]: Position, radius: number): Position[] {
  const offsets = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return offsets.flatMap((rows) =>
    offsets
      .filter((columns) => Math.abs(rows + columns) <= radius)
      .map((columns): Position => [row + rows, column + columns]),
  );
}

/** SVG path data for the outlines of some hexes. */
export function outlineOf(positions: Iterable<Position>): string {
  return Array.from(positions, centreOf)
    .map(({ x, y }) => `M${x - 15} ${y - 26}h30l15 26-15 26h-30l-15-26z`)
    .join("");
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxAround(points: Point[]): Box {
  return points.reduce(
    ({ left, top, right, bottom }, { x, y }) => ({
      left: Math.min(left, x),
      top: Math.min(top, y),
      right: Math.max(right, x),
      bottom: Math.max(bottom, y),
    }),
    { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity },
  );
}

export function grown({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function isInside({ x, y }: Point, box: Box): boolean {
  return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
}
