// Changes to the open level, made by Python one after another.

import { computed, signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { Edit } from "../python/types.ts";
import { latestOnly } from "../ui/latest.ts";
import { say, sayError } from "../ui/toast.ts";
import { isViewCurrent, refreshed, show, showsSpheres } from "./view.ts";
import { type Work, work } from "./work.ts";

let queue = Promise.resolve();
const queued = signal(0);

/** Whether the screen is behind what the user has asked for. */
export const isBusy = computed(() => queued.value > 0 || !isViewCurrent.value);

// An edit is stored only once Python has made it, which after a crash waits for "Try again".
window.addEventListener("beforeunload", (event) => {
  if (queued.value > 0) event.preventDefault();
});

/** Run a job on the level that is open now, after the jobs before it. A failure is shown to the user. */
function enqueue(job: (open: Work) => unknown): Promise<void> {
  const open = work.value;
  queued.value++;
  queue = queue
    .then(async () => void (open && (await job(open))))
    .catch(sayError)
    .finally(() => queued.value--);
  return queue;
}

/** Make an edit as one step of the history. The promise ends when the result is on the screen. */
export async function edit(change: Edit): Promise<void> {
  await enqueue(async ({ history }) => {
    let before: string, after: string;
    do {
      before = history.current.value;
      after = await python.edit(before, change);
    } while (before !== history.current.value); // The text was typed in or fixed meanwhile.
    history.push(after);
    offerReplayBack(history, before, after).catch(sayError);
  });
  await refreshed();
}

/** An edit of the board makes a saved match a fresh level, which one stray touch is enough for. */
async function offerReplayBack(history: Work["history"], before: string, after: string): Promise<void> {
  if (!(await python.dropsReplay(before, after))) return;
  say("This edit made the match a fresh level, without its replay.", {
    label: "Bring it back",
    run: () => history.push(before),
  });
}

export const undo = () => enqueue(({ history }) => history.undo());
export const redo = () => enqueue(({ history }) => history.redo());

/** Show what an edit would give, while the stroke that makes it is going on. `current` is null after that. */
export const preview = latestOnly(async (current: () => Edit | null) => {
  await queue;
  const [open, change] = [work.value, current()];
  if (!open || !change) return;
  const content = await python.edit(open.history.current.value, change).catch(() => null);
  if (content !== null && current()) await show(open.id, content, showsSpheres.value);
});
