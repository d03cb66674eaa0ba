// What Python makes of the open level: its picture, figures and problems.
import { computed, effect, signal } from "@preact/signals";
import { foundIn } from "../problems/found.ts";
import { python } from "../python/api.ts";
import type { Level, View } from "../python/types.ts";
import { type Draft, saveDraft } from "../storage/drafts.ts";
import { latestOnly } from "../ui/latest.ts";
import { FORMAT_NAMES, plural } from "../ui/words.ts";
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
  if (next.level && draft.value?.id === id) nameDraft(draft.value, next.level, before);
});

/** The game calls most levels "Slot 3" or the like, so a file's name is kept until the level is renamed. */
function nameDraft(open: Draft, { summary }: Level, before: Level | null): void {
  const { name, format, hexes } = summary;
  if (open.name === UNNAMED || (name && before && before.summary.name !== name)) {
    saveDraft({ ...open, name: name ?? `${FORMAT_NAMES[format]} level of ${plural(hexes, "hex", "hexes")}` });
  }
}

let refreshing = Promise.resolve();

/** Show the open level's own text. */
export function refresh(): void {
  if (work.value) refreshing = show(work.value.id, text.value, showsSpheres.value);
}

/** Ends when the last change of the text is on the screen. */
export const refreshed = () => refreshing;

effect(refresh);
