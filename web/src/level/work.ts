// The level being worked on. Its text is the only state: all that is shown is worked out from it.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Edit } from "../python/types.ts";
import { type Draft, drafts, saveDraft } from "../storage/drafts.ts";
import { createHistory, type History } from "../ui/history.ts";
import { goTo, openId } from "../ui/navigation.ts";

export interface Work {
  id: string;
  history: History<string>;
  /** The edits that Python has still to make. They are stored with the text, so closing the page loses none. */
  waiting: Signal<Edit[]>;
}

export const UNNAMED = "Unnamed level";

/** Every level opened since the page was loaded, so that each keeps its undo steps. */
const opened = new Map<string, Work>();

export const draft = computed(() => drafts.value.find(({ id }) => id === openId.value));
export const work = signal<Work | null>(null);
export const text = computed(() => work.value?.history.current.value ?? "");

effect(() => {
  const open = draft.value;
  work.value = open ? (opened.get(open.id) ?? track(open)) : null;
});

export function openDraft({ id }: Pick<Draft, "id">): void {
  goTo({ game: "antiyoy", level: id, isChoosingLevel: false });
}

/** Open a text as a level of its own. No other level is changed. */
export function openText(content: string, name: string): void {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  const same = drafts.value.find((other) => other.text === content && !other.edits);
  const chosen = { id, name, text: content, ...same, saved: Date.now() };
  saveDraft(chosen);
  openDraft(chosen);
}

/** Keep a level and its draft equal. A change from another browser tab becomes a step that can be undone. */
function track({ id, name, text: initial, edits: inherited = [] }: Draft): Work {
  const [history, waiting] = [createHistory(initial), signal(inherited)];
  const stored = computed(() => drafts.value.find((other) => other.id === id));
  let agreed = { text: initial, edits: inherited };
  effect(() => {
    const [ours, theirs] = [{ text: history.current.value, edits: waiting.value }, stored.value];
    if (ours.text !== agreed.text || ours.edits !== agreed.edits) {
      agreed = ours;
      const edits = ours.edits.length ? ours.edits : undefined;
      saveDraft({ id, name: theirs?.name ?? name, text: ours.text, edits, saved: Date.now() });
    } else if (theirs && theirs.text !== agreed.text) {
      // The tab that left edits in the draft is still there, and is making them itself.
      agreed = { text: theirs.text, edits: ours.edits.filter((edit) => !inherited.includes(edit)) };
      batch(() => {
        history.push(agreed.text);
        waiting.value = agreed.edits;
      });
    }
  });
  opened.set(id, { id, history, waiting });
  return { id, history, waiting };
}
