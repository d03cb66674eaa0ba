// What Python makes of the open level: its picture, figures and problems.
import { computed, effect, signal } from "@preact/signals";
import { foundIn } from "../problems/found.ts";
import { python } from "../python/api.ts";
import type { View } from "../python/types.ts";
import { saveDraft } from "../storage/drafts.ts";
import { latestOnly } from "../ui/latest.ts";
import { draft, text, UNNAMED, work } from "./work.ts";

export const showsSpheres = signal(false);

const latest = signal<(View & { id: string; text: string }) | null>(null);

/** The last view of the open level. It lags behind the text while Python works, and leads it during a stroke. */
export const view = computed(() => (latest.value?.id === work.value?.id ? latest.value : null));
export const problems = computed(() => foundIn(view.value));
export const isViewCurrent = computed(() => view.value?.text === text.value);

/** Show a text of the open level. */
export const show = latestOnly(async (id: string, content: string, spheres: boolean) => {
  const next = await python
    .view(content, spheres)
    .catch((error: Error): View => ({ problems: error.message, codes: [], level: null, isGuess: false }));
  const before = latest.value?.id === id ? latest.value.level : null;
  latest.value = { ...next, id, text: content };
  // The game calls most levels "Slot 3" or the like, so a file's name is kept until the level is renamed.
  const name = next.level?.summary.name;
  if (!name || draft.value?.id !== id) return;
  if (draft.value.name === UNNAMED || (before && before.summary.name !== name))
    saveDraft({ ...draft.value, name });
});

let refreshing = Promise.resolve();

/** Show the open level's own text. */
export function refresh(): void {
  if (work.value) refreshing = show(work.value.id, text.value, showsSpheres.value);
}

/** Ends when the last change of the text is on the screen. */
export const refreshed = () => refreshing;

effect(refresh);
