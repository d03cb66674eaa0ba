// Which part of the page is showing. Each place is an entry in the browser's history, so Back stays in the page.
import { computed, signal } from "@preact/signals";

export type Game = "antiyoy" | "vcmi";
export type Panel = "check" | "draw" | "kingdoms" | "level" | "play" | "share";

interface Place {
  game: Game;
  /** The id of the open level. */
  level: string | null;
  /** Whether the list of levels covers the open one. */
  isChoosingLevel: boolean;
}

const START: Place = { game: "antiyoy", level: null, isChoosingLevel: true };
const isPlace = (state: unknown): state is Place => !!state && typeof state === "object" && "level" in state;

/** False after a reload, or on coming back from another site. */
export const isNewVisit = !isPlace(history.state);
if (isNewVisit) history.replaceState(START, "");

const place = signal<Place>(history.state);
export const game = computed(() => place.value.game);
export const openId = computed(() => place.value.level);
export const isChoosingLevel = computed(() => place.value.isChoosingLevel);

export function goTo(change: Partial<Place>): void {
  const next = { ...place.value, ...change };
  // Following a link to a level has made an entry already, which has no place.
  if (!isPlace(history.state)) history.replaceState(next, "");
  else if (JSON.stringify(next) !== JSON.stringify(place.value)) history.pushState(next, "");
  place.value = next;
}

window.addEventListener("popstate", ({ state }) => {
  if (isPlace(state)) place.value = { ...state, level: state.level ?? place.value.level };
});

export const panel = signal<Panel>("check");
/** On a phone, whether the panel is put away to give the map the whole screen. */
export const isPanelFolded = signal(false);

export function showPanel(name: Panel): void {
  panel.value = name;
  isPanelFolded.value = false;
}
