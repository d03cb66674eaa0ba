// The playtest of the open level. Python plays one match for each call, so the counts grow on the screen.
import { signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { Playtest } from "../python/types.ts";
import { sayError } from "../ui/toast.ts";
import { watch } from "./match.ts";
import { text } from "./work.ts";

export const MATCHES_AT_A_TIME = 12;

export const playtest = signal<Playtest | null>(null);
/** While matches are being played: how many there are to be. */
export const run = signal<{ target: number; controller: AbortController } | null>(null);

export async function playMore(): Promise<void> {
  const played = playtest.value?.outcomes.length ?? 0;
  const own = { target: played + MATCHES_AT_A_TIME, controller: new AbortController() };
  const { signal } = own.controller;
  run.value = own;
  try {
    for (let count = played + 1; count <= own.target; count++) {
      playtest.value = await python.playtest(text.value, count, { signal });
    }
  } catch (error) {
    if (!signal.aborted) sayError(error);
  }
  if (run.value === own) run.value = null;
}

export function cancelPlaytest(): void {
  run.value?.controller.abort();
  run.value = null;
}

export async function watchMatch(index: number): Promise<void> {
  const level = text.value;
  try {
    const match = await python.playtestMatch(level, index);
    if (level === text.value) watch(match, `Match ${index + 1}`);
  } catch (error) {
    sayError(error);
  }
}

text.subscribe(() => {
  cancelPlaytest();
  playtest.value = null;
});
