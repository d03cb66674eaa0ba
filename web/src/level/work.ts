// The level being worked on. Its text is the only state: all that is shown is worked out from it.
import { batch, computed, effect, signal } from "@preact/signals";
import { type Draft, drafts, rememberOpen, saveDraft } from "../storage/drafts.ts";
import { createHistory, type History } from "../ui/history.ts";
import { game, isChoosingLevel } from "../ui/navigation.ts";

export interface Work {
  id: string;
  history: History<string>;
}

export const UNNAMED = "Unnamed level";

export const work = signal<Work | null>(null);
export const text = computed(() => work.value?.history.current.value ?? "");
export const draft = computed(() => drafts.value.find(({ id }) => id === work.value?.id));

/** Every level opened since the page was loaded, so that each keeps its undo steps. */
const opened = new Map<string, Work>();

export function openDraft(chosen: Draft): void {
  const found = opened.get(chosen.id) ?? track(chosen);
  rememberOpen(chosen);
  batch(() => {
    work.value = found;
    isChoosingLevel.value = false;
  });
}

/** Open a text as a level of its own. No other level is changed. */
export function openText(content: string, name: string): void {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  const same = drafts.value.find((other) => other.text === content);
  const chosen = { id, name, text: content, ...same, saved: Date.now() };
  saveDraft(chosen);
  openDraft(chosen);
  game.value = "antiyoy";
}

/** Keep a history and its draft equal. A change from another browser tab becomes a step that can be undone. */
function track({ id, name, text: initial }: Draft): Work {
  const history = createHistory(initial);
  const stored = computed(() => drafts.value.find((other) => other.id === id));
  let agreed = initial;
  effect(() => {
    const [ours, theirs] = [history.current.value, stored.value];
    if (ours !== agreed) {
      agreed = ours;
      saveDraft({ id, name: theirs?.name ?? name, text: ours, saved: Date.now() });
    } else if (theirs && theirs.text !== agreed) {
      agreed = theirs.text;
      history.push(agreed);
    }
  });
  opened.set(id, { id, history });
  return { id, history };
}
