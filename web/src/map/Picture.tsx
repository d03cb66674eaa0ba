// The lower layer of the map: the library's own picture of the level, on a grid while one draws.
import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { tiles } from "../level/selection.ts";
import { shownLevel } from "../level/shown.ts";
import type { Level, Position } from "../python/types.ts";
import { panel } from "../ui/navigation.ts";
import { viewBox, visible } from "./camera.ts";
import { COLUMN_WIDTH, HALF_HEIGHT, outlineOf } from "./geometry.ts";
import { patternOf, showsPatterns } from "./patterns.tsx";
import { parseSvg } from "./symbols.tsx";

export function Picture() {
  const group = useRef<SVGGElement>(null);
  useSignalEffect(() => {
    if (!shownLevel.value) return group.current?.replaceChildren();
    const picture = parseSvg(shownLevel.value.svg);
    const [x = 0, y = 0] = (picture.getAttribute("data-origin") ?? "").split(" ").map(Number);
    for (const unwanted of picture.querySelectorAll("title, .sea")) unwanted.remove();
    if (showsPatterns.value) picture.querySelector(".land")?.after(...patternLayers());
    group.current?.setAttribute("transform", `translate(${-x} ${-y})`);
    group.current?.replaceChildren(...picture.children);

    function patternLayers(): Element[] {
      const land = new Map<string, Position[]>();
      for (const { owner, position } of tiles.value.values()) {
        if (!land.get(owner)?.push(position)) land.set(owner, [position]);
      }
      return Array.from(land, ([owner, positions]) => {
        const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
        path.setAttribute("class", "pattern");
        path.setAttribute("d", outlineOf(positions));
        path.setAttribute("fill", patternOf(owner, "map"));
        path.setAttribute("transform", `translate(${x} ${y})`);
        return path;
      });
    }
  });
  return (
    <svg class="layer" viewBox={viewBox.value} aria-hidden="true">
      {panel.value === "draw" && <Grid bounds={shownLevel.value?.bounds ?? null} />}
      <g ref={group} class="picture" />
    </svg>
  );
}

/** The hexes of the sea, lighter where the game lets one build. */
function Grid({ bounds }: { bounds: Level["bounds"] }) {
  const { left, top, right, bottom } = visible.value;
  return (
    <>
      {bounds && <polygon class="field" points={cornersOf(bounds)} />}
      <rect x={left} y={top} width={right - left} height={bottom - top} fill="url(#sea-grid)" />
    </>
  );
}

function cornersOf({ columns: [first, last], rows, altitudes }: NonNullable<Level["bounds"]>): string {
  const corner = (column: number, altitude: number) => `${column * COLUMN_WIDTH},${-altitude * HALF_HEIGHT}`;
  const top = (column: number) => corner(column, Math.min(2 * rows[1] + column, altitudes[1]) + 1);
  const bottom = (column: number) => corner(column, Math.max(2 * rows[0] + column, altitudes[0]) - 1);
  return [top(first - 0.5), top(last + 0.5), bottom(last + 0.5), bottom(first - 0.5)].join(" ");
}
