// What Python makes of the open level: its picture, figures and problems.
import { computed, effect, signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { View } from "../python/types.ts";
import { saveDraft } from "../storage/drafts.ts";
import { latestOnly } from "../ui/latest.ts";
import { sayError } from "../ui/toast.ts";
import { draft, text, work } from "./work.ts";

export const showsSpheres = signal(false);

const latest = signal<(View & { id: string; text: string }) | null>(null);
const NOTHING: View = {
  problems: { listed: [], counts: { error: 0, warning: 0, note: 0 } },
  codes: [],
  level: null,
  isGuess: false,
};

/** The last view of the open level. It lags behind the text while Python works, and leads it during a stroke. */
export const view = computed(() => (latest.value?.id === work.value?.id ? latest.value : null));
export const isViewCurrent = computed(() => view.value?.text === text.value);

/** Show a text of the open level. */
export const show = latestOnly(async (id: string, content: string, spheres: boolean) => {
  const next = await python.view(content, spheres).catch((error) => {
    sayError(error);
    return NOTHING;
  });
  latest.value = { ...next, id, text: content };
  const name = next.level?.summary.name;
  if (name && draft.value?.id === id && draft.value.name !== name) saveDraft({ ...draft.value, name });
});

let refreshing = Promise.resolve();

/** Show the open level's own text. */
export function refresh(): void {
  if (work.value) refreshing = show(work.value.id, text.value, showsSpheres.value);
}

/** Ends when the last change of the text is on the screen. */
export const refreshed = () => refreshing;

effect(refresh);
