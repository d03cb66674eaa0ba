// The user's work in this browser's localStorage: one entry for each level, and one for the VCMI tab.
// An entry that cannot be read, such as one from a later version, is left as it is.
import { signal } from "@preact/signals";
import type { Conditions } from "../python/types.ts";

const VERSION = 1;
const LEVEL_KEY = "antiyoy-codec/level/";
const CONDITIONS_KEY = "antiyoy-codec/conditions";
/** In sessionStorage, so that each browser tab comes back to its own level. */
const OPEN_KEY = "antiyoy-codec/open";

export interface Draft {
  id: string;
  name: string;
  /** A code or level JSON, exactly as it was given, damage included. */
  text: string;
  /** Milliseconds since 1970. */
  saved: number;
}

/** What the browser refused to store, by key. It is kept here until the page is closed. */
const refused = new Map<string, string>();
export const hasUnsavedWork = signal(false);
/** The newest first. */
export const drafts = signal(readDrafts());

/** Any use of storage throws if it is full, or if the user has blocked it. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function read(key: string): Record<string, unknown> | undefined {
  const entry = attempt(() => JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? ""));
  return entry?.version === VERSION && typeof entry.name === "string" ? entry : undefined;
}

function write(key: string, entry: object): void {
  const json = JSON.stringify({ version: VERSION, ...entry });
  try {
    if (attempt(() => JSON.parse(localStorage.getItem(key) ?? "").version) > VERSION) {
      throw new Error("A later release has written this entry.");
    }
    localStorage.setItem(key, json);
    refused.delete(key);
  } catch {
    refused.set(key, json);
  }
  hasUnsavedWork.value = refused.size > 0;
}

function readDrafts(): Draft[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(LEVEL_KEY))
    .flatMap((key) => {
      const { name, text, saved } = read(key) ?? {};
      const id = key.slice(LEVEL_KEY.length);
      return typeof text === "string" ? [{ id, name: String(name), text, saved: Number(saved) || 0 }] : [];
    })
    .sort((a, b) => b.saved - a.saved);
}

export function saveDraft(draft: Draft): void {
  const { id, ...entry } = draft;
  write(LEVEL_KEY + id, entry);
  drafts.value = [draft, ...drafts.value.filter((other) => other.id !== id)];
}

export function deleteDraft({ id }: Draft): void {
  attempt(() => localStorage.removeItem(LEVEL_KEY + id));
  refused.delete(LEVEL_KEY + id);
  for (const [key, json] of refused) write(key, JSON.parse(json)); // There may be room for these now.
  hasUnsavedWork.value = refused.size > 0;
  drafts.value = drafts.value.filter((other) => other.id !== id);
}

export function rememberOpen({ id }: Draft): void {
  attempt(() => sessionStorage.setItem(OPEN_KEY, id));
}

/** The level that this browser tab had open, or else the newest. */
export function lastOpen(): Draft | undefined {
  const id = attempt(() => sessionStorage.getItem(OPEN_KEY));
  return drafts.value.find((draft) => draft.id === id) ?? drafts.value[0];
}

export function saveConditions(conditions: Conditions): void {
  write(CONDITIONS_KEY, conditions);
}

export function savedConditions(): Conditions | undefined {
  const { name, text, base64 } = read(CONDITIONS_KEY) ?? {};
  if (typeof text === "string") return { name: String(name), text };
  return typeof base64 === "string" ? { name: String(name), base64 } : undefined;
}

/** Call `listener` when another browser tab has changed the VCMI tab's entry. */
export function followConditions(listener: (conditions: Conditions) => void): void {
  window.addEventListener("storage", ({ key }) => {
    const saved = key === CONDITIONS_KEY && savedConditions();
    if (saved && !refused.has(key)) listener(saved);
  });
}

// Another browser tab has changed something.
window.addEventListener("storage", () => {
  drafts.value = readDrafts();
});
window.addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork.value) event.preventDefault();
});
