// What is on the map: a game that is being played, a moment of a match, or else the open level.
import { computed } from "@preact/signals";
import { gameSteps, isPlaying, turn } from "../play/game.ts";
import { editSteps } from "./edits.ts";
import { eventIndex, moment } from "./match.ts";
import { problems, view } from "./view.ts";

export const shownLevel = computed(
  () => (isPlaying.value ? turn.value?.level : moment.value?.level) ?? view.value?.level ?? null,
);
export const shownProblems = computed(() => moment.value?.problems ?? problems.value);

export const isEditable = computed(
  () => !!view.value?.level && !view.value.isGuess && eventIndex.value === null,
);

/** What Undo and Redo act on. */
export const steps = computed(() => (isPlaying.value ? gameSteps : editSteps));
