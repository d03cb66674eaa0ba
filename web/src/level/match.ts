// Stepping through a saved HD match.
import { computed, effect, signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { Moment } from "../python/types.ts";
import { latestOnly } from "../ui/latest.ts";
import { panel } from "../ui/navigation.ts";
import { sayError } from "../ui/toast.ts";
import { showsSpheres, view } from "./view.ts";
import { text } from "./work.ts";

const STEP_MS = 250;

/** How many events have happened at the moment asked for, or null for the level as it was saved. */
export const eventIndex = signal<number | null>(null);
export const moment = signal<(Moment & { index: number }) | null>(null);
export const isPlaying = signal(false);

/** The level on the screen: a moment of the match, or else the open level. */
export const shownLevel = computed(() => moment.value?.level ?? view.value?.level ?? null);
export const isEditable = computed(
  () => !!view.value?.level && !view.value.isGuess && eventIndex.value === null,
);

export function leaveMatch(): void {
  isPlaying.value = false;
  eventIndex.value = null;
  moment.value = null;
}

const load = latestOnly(async (content: string, index: number, spheres: boolean) => {
  try {
    const loaded = await python.moment(content, index, spheres);
    if (content === text.value && eventIndex.value !== null) moment.value = { ...loaded, index };
  } catch (error) {
    sayError(error);
    isPlaying.value = false;
    if (content === text.value && eventIndex.value === index) eventIndex.value = moment.value?.index ?? null;
  }
});

text.subscribe(leaveMatch);
panel.subscribe((name) => name !== "kingdoms" && name !== "check" && leaveMatch());

effect(() => {
  if (eventIndex.value !== null) load(text.peek(), eventIndex.value, showsSpheres.value);
});

// Playing takes the next step only once the last one is shown.
effect(() => {
  const index = moment.value?.index;
  if (!isPlaying.value || index === undefined || index !== eventIndex.value) return;
  const timer = window.setTimeout(() => {
    if (index < (view.value?.level?.events ?? 0)) eventIndex.value = index + 1;
    else isPlaying.value = false;
  }, STEP_MS);
  return () => window.clearTimeout(timer);
});
