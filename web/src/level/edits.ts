// Changes to a level, made by Python one after another.
import { batch, computed, effect, untracked } from "@preact/signals";
import { python } from "../python/api.ts";
import { PythonError } from "../python/client.ts";
import type { Edit, Edited } from "../python/types.ts";
import { latestOnly } from "../ui/latest.ts";
import { sayError, warn } from "../ui/toast.ts";
import { plural, sentence } from "../ui/words.ts";
import { isViewCurrent, refreshed, show, showsSpheres } from "./view.ts";
import { draft, openDraft, openText, type Work, work } from "./work.ts";

const MAX_LOSSES_SHOWN = 3;

/** Whether the screen is behind what the user has asked for. */
export const isBusy = computed(() => !!work.value?.waiting.value.length || !isViewCurrent.value);

interface Request {
  isTyped: boolean;
  /** Takes the library's refusal, if there is one. */
  settle(refusal?: Error): void;
}

/** Who asked for each waiting edit. Nobody did for one that an earlier visit left in the draft. */
const requests = new WeakMap<Edit, Request>();
const running = new Set<Work>();

/** Make an edit as one step of the history. The promise ends when the result or the refusal is on the screen. */
export async function edit(change: Edit): Promise<void> {
  const refusal = await request(change, false);
  if (refusal) sayError(refusal);
}

/** Make the edit for a key that was typed in a field. Returns the reason, if the library refuses it. */
export async function editAsTyped(change: Edit): Promise<string | undefined> {
  return (await request(change, true))?.message;
}

async function request(change: Edit, isTyped: boolean): Promise<Error | undefined> {
  const open = work.value;
  if (!open) return undefined;
  const own: Edit = [...change]; // A button asks with the same array each time.
  const refusal = await new Promise<Error | undefined>((settle) => {
    requests.set(own, { isTyped, settle });
    open.waiting.value = [...open.waiting.value, own];
  });
  await refreshed();
  return refusal;
}

effect(() => {
  const open = work.value;
  if (open?.waiting.value.length && !running.has(open)) untracked(() => makeWaitingEdits(open));
});

async function makeWaitingEdits(open: Work): Promise<void> {
  const { history, waiting } = open;
  running.add(open);
  for (let change = waiting.value[0]; change; change = waiting.value[0]) {
    const before = history.current.value;
    const result = await python.edit(before, change).catch((error: Error) => error);
    // Meanwhile the edit may have been undone, or the text typed in or fixed.
    if (waiting.value[0] === change && history.current.value === before) finish(open, change, result);
  }
  running.delete(open);
}

function finish(open: Work, change: Edit, result: Edited | Error): void {
  const { history, waiting } = open;
  const before = history.current.value;
  const { isTyped, settle } = requests.get(change) ?? { settle: (error?: Error) => error && sayError(error) };
  batch(() => {
    waiting.value = waiting.value.slice(1);
    if (!(result instanceof Error)) history.push(result.text, { typed: isTyped });
  });
  if (result instanceof PythonError && result.code === "saved-match") {
    offerFreshCopy(before, change);
    settle();
  } else if (result instanceof Error) {
    settle(result);
  } else {
    if (result.losses.length) reportLosses(result.losses, open, before);
    settle();
  }
}

function reportLosses(losses: string[], open: Work, before: string): void {
  const lines = losses.slice(0, MAX_LOSSES_SHOWN).map(sentence);
  if (losses.length > lines.length)
    lines.push(`And ${plural(losses.length - lines.length, "more", "more")}.`);
  const run = () => {
    open.history.push(before);
    openDraft(open);
  };
  warn(lines.join("\n"), { label: "Take it back", run });
}

function offerFreshCopy(match: string, change: Edit): void {
  const name = `${draft.value?.name ?? "Match"}, restarted`;
  const editCopy = async () => {
    openText(await python.restart(match, null), name);
    await edit(change);
  };
  warn("This is a saved match, and the edit would break its replay. Nothing was changed.", {
    label: "Edit a fresh copy",
    run: () => editCopy().catch(sayError),
  });
}

/** Undo and redo for the open level. An edit that is still waiting is undone by never making it. */
export const editSteps = {
  canUndo: computed(
    () => !!work.value && (work.value.history.canUndo.value || !!work.value.waiting.value[0]),
  ),
  canRedo: computed(() => !!work.value?.history.canRedo.value && !work.value.waiting.value[0]),
  undo(): void {
    const open = work.value;
    const last = open?.waiting.value.at(-1);
    if (open && last) {
      open.waiting.value = open.waiting.value.slice(0, -1);
      requests.get(last)?.settle();
    } else open?.history.undo();
  },
  redo(): void {
    if (editSteps.canRedo.value) work.value?.history.redo();
  },
};

/** Show what an edit would give, while the stroke that makes it is going on. `current` is null after that. */
export const preview = latestOnly(async (current: () => Edit | null) => {
  const [open, change] = [work.value, current()];
  if (!open || !change || open.waiting.value.length) return;
  const edited = await python.edit(open.history.current.value, change).catch(() => null);
  if (edited && current()) await show(open.id, edited.text, showsSpheres.value);
});
