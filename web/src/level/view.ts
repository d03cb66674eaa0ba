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
/** Whether the code came in parts, and some are still to be pasted. */
export const isIncomplete = computed(
  () => !!problems.value?.listed.some(({ code }) => code === "truncated" || code === "part-missing"),
);
export const isViewCurrent = computed(() => view.value?.text === text.value);

/** Show a text of the open level. */
export const show = latestOnly(async (id: string, content: string, spheres: boolean) => {
  const next = await python
    .view(content, spheres)
    .catch((error: Error): View => ({ problems: error.message, codes: [], level: null, isGuess: false }));
  const before = latest.value?.id === id ? latest.value.level : null;
  latest.value = { ...next, id, text: content };
  const open = draft.value;
  if (open?.id !== id) return;
  if (next.level) nameDraft(open, next.level, before);
  else if (next.codes.length && open.name === UNNAMED) saveDraft({ ...open, name: "List of levels" });
});

/** The game calls most levels "Slot 3" or the like, so a file's name is kept until the level is renamed. */
function nameDraft(open: Draft, { summary }: Level, before: Level | null): void {
  const { name, format, hexes } = summary;
  const isRenamed = before && before.summary.name !== name && (name || open.name === before.summary.name);
  if (open.name === UNNAMED || isRenamed) {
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
