// The VCMI tab's text or file, and what Python makes of it.
import { effect, signal } from "@preact/signals";
import { python } from "../python/api.ts";
import type { Conditions, Explained } from "../python/types.ts";
import { followConditions, saveConditions, savedConditions } from "../storage/drafts.ts";
import { bytesOf, plainText, toBase64 } from "../storage/files.ts";
import { createHistory } from "../ui/history.ts";
import { latestOnly } from "../ui/latest.ts";
import { game } from "../ui/navigation.ts";
import { sayError } from "../ui/toast.ts";

export const EMPTY: Conditions = { name: "conditions.json", text: "" };
/** A larger map would take the room that levels need, and the user still has its file. */
const MAX_KEPT_BASE64 = 2 ** 20;

export const conditions = createHistory(savedConditions() ?? EMPTY);
export const explained = signal<(Explained & { input: Conditions }) | null>(null);

export const isEmpty = (input: Conditions) => "text" in input && !input.text.trim();

export const isTooLargeToKeep = (input: Conditions) =>
  "base64" in input && input.base64.length > MAX_KEPT_BASE64;

/** Open a text that comes from no file, and so has no file's name. */
export function openConditionsText(text: string): void {
  conditions.push({ ...EMPTY, text });
}

export async function openConditionsFile(file: File): Promise<void> {
  try {
    const bytes = await bytesOf(file);
    const text = plainText(bytes);
    const before = conditions.current.value;
    const encoding = "base64" in before ? before.encoding : undefined; // The next map is likely in the same language.
    conditions.push(
      text === undefined ? { name: file.name, base64: toBase64(bytes), encoding } : { name: file.name, text },
    );
  } catch (error) {
    sayError(error);
  }
}

const explain = latestOnly(async (input: Conditions) => {
  try {
    explained.value = isEmpty(input) ? null : { ...(await python.explainConditions(input)), input };
  } catch (error) {
    explained.value = {
      problems: (error as Error).message,
      isRead: false,
      explanation: "",
      unchecked: [],
      input,
    };
  }
});

effect(() => {
  const input = conditions.current.value;
  if (game.value === "vcmi" && input !== explained.peek()?.input) explain(input);
});

// Only a change is stored. One from another browser tab becomes a step that can be undone.
let agreed = conditions.current.value;
conditions.current.subscribe((input) => {
  if (input === agreed) return;
  agreed = input;
  saveConditions(isTooLargeToKeep(input) ? EMPTY : input); // What it replaced must not come back.
});
followConditions((theirs) => {
  agreed = theirs;
  conditions.push(theirs);
});
