// Which part of the page is showing.
import { signal } from "@preact/signals";

export type Game = "antiyoy" | "vcmi";
export type Panel = "check" | "draw" | "kingdoms" | "level" | "share";

/** Kept in the browser's history entry, so that it survives a reload. */
export const game = signal<Game>(history.state?.game === "vcmi" ? "vcmi" : "antiyoy");
game.subscribe((value) => history.replaceState({ game: value }, ""));

/** Whether the list of levels covers the open one. */
export const isChoosingLevel = signal(false);
export const panel = signal<Panel>("check");
/** On a phone, whether the panel is put away to give the map the whole screen. */
export const isPanelFolded = signal(false);

export function showPanel(name: Panel): void {
  panel.value = name;
  isPanelFolded.value = false;
}
