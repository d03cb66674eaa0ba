// Stepping through a saved HD match: the open level's own, or one from its playtest.
import { batch, computed, effect, signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { Moment, SavedMatch } from "../python/types.ts";
import { latestOnly } from "../ui/latest.ts";
import { type Panel, panel } from "../ui/navigation.ts";
import { sayError } from "../ui/toast.ts";
import { isViewCurrent, showsSpheres, view } from "./view.ts";
import { text } from "./work.ts";

const STEP_MS = 250;
/** The other panels are for the level itself. */
const PANELS_WITH_MATCH: Panel[] = ["check", "kingdoms", "share"];

const watched = signal<(SavedMatch & { title: string }) | null>(null);

/** The match that the bar under the map steps through, if there is one. */
export const match = computed(() => {
  if (!PANELS_WITH_MATCH.includes(panel.value)) return null;
  const { level, text: code = "" } = view.value ?? {};
  return watched.value ?? (level?.events ? { code, events: level.events, title: "A saved match" } : null);
});

/** How many events have happened at the moment asked for, or null for the level as it was saved. */
export const eventIndex = signal<number | null>(null);
export const moment = signal<(Moment & { index: number }) | null>(null);
export const isRunning = signal(false);

/** Whether the map is behind the slider. */
export const isMomentLate = computed(() => (moment.value?.index ?? null) !== eventIndex.value);

export function watch(other: SavedMatch, title: string): void {
  batch(() => {
    leaveMatch();
    watched.value = { ...other, title };
    eventIndex.value = 0;
  });
}

export function leaveMatch(): void {
  batch(() => {
    isRunning.value = false;
    eventIndex.value = moment.value = watched.value = null;
  });
}

const load = latestOnly(async (code: string, index: number, spheres: boolean) => {
  const isWanted = () => code === match.value?.code && eventIndex.value !== null;
  try {
    const loaded = await python.moment(code, index, spheres);
    if (isWanted()) moment.value = { ...loaded, index };
  } catch (error) {
    sayError(error);
    isRunning.value = false;
    if (isWanted() && eventIndex.value === index) eventIndex.value = moment.value?.index ?? null;
  }
});

text.subscribe(leaveMatch);
match.subscribe((present) => present || leaveMatch());

const code = computed(() => (isViewCurrent.value ? match.value?.code : undefined));
effect(() => {
  if (code.value && eventIndex.value !== null) load(code.value, eventIndex.value, showsSpheres.value);
});

// Running takes the next step only once the last one is shown.
effect(() => {
  const index = moment.value?.index;
  if (!isRunning.value || index === undefined || index !== eventIndex.value) return;
  const timer = window.setTimeout(() => {
    if (index < (match.value?.events ?? 0)) eventIndex.value = index + 1;
    else isRunning.value = false;
  }, STEP_MS);
  return () => window.clearTimeout(timer);
});
