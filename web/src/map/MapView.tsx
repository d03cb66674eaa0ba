// The map, with its buttons and the card that describes the picked hex.
import { useLayoutEffect, useRef } from "preact/hooks";
import { match } from "../level/match.ts";
import { describeHex, problemsAt, selectedHex } from "../level/selection.ts";
import { shownLevel, steps } from "../level/shown.ts";
import { view } from "../level/view.ts";
import { work } from "../level/work.ts";
import { IconButton } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { showPanel } from "../ui/navigation.ts";
import { plural, sentence } from "../ui/words.ts";
import { isDrawing } from "./brush.ts";
import { fitLand, resize, zoom } from "./camera.ts";
import { keyOf } from "./geometry.ts";
import { KEYBOARD_HELP, onKeyDown, ZOOM_STEP } from "./keyboard.ts";
import { Overlay } from "./Overlay.tsx";
import { Picture } from "./Picture.tsx";
import { pointerHandlers } from "./pointer.ts";

export function MapView() {
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && resize(entry.contentRect.width, entry.contentRect.height),
    );
    if (surface.current) observer.observe(surface.current);
    return () => observer.disconnect();
  }, []);
  const level = shownLevel.value;
  useLayoutEffect(fitLand, [work.value?.id, level?.summary.format, match.value?.code]);
  const { canUndo, canRedo, undo, redo } = steps.value;

  return (
    <div class="map">
      <div
        ref={surface}
        class={isDrawing.value ? "surface drawing" : "surface"}
        role="application"
        aria-label={level ? `Map of ${plural(level.summary.hexes, "hex", "hexes")}` : "Map"}
        aria-describedby="map-help"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map has keys of its own
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...pointerHandlers}
      >
        <Picture />
        <Overlay />
      </div>
      <p id="map-help" hidden>
        {KEYBOARD_HELP}
      </p>
      {!level && (
        <div class="map-message">
          {view.value ? <p>There is no map to show. Check says why.</p> : <Waiting />}
        </div>
      )}
      <div class="map-buttons left">
        <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      </div>
      {level && (
        <div class="map-buttons right">
          <IconButton icon="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon="frame" label="Show all the land" onClick={fitLand} />
        </div>
      )}
      <div class="map-notes" role="status">
        {level && <HexCard />}
        {view.value?.isGuess && <p class="card">The code cannot be read as it is. This map is a guess.</p>}
      </div>
    </div>
  );
}

function HexCard() {
  const position = selectedHex.value;
  if (!position) return null;
  const [problem] = problemsAt(position);
  return (
    <div class="card">
      <p>
        {describeHex(position)} <span class="position">{keyOf(position)}</span>
      </p>
      {problem && (
        <button type="button" class={problem.severity} onClick={() => showPanel("check")}>
          <Icon name={problem.severity} />
          <span>{sentence(problem.message)}</span>
        </button>
      )}
    </div>
  );
}
