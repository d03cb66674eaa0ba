// The user's work in this browser's localStorage: one entry for each level, and one for the VCMI tab.
// An entry that cannot be read, such as one from a later version, is left as it is.
import { signal } from "@preact/signals";
import type { Conditions, Edit } from "../python/types.ts";

const VERSION = 1;
const LEVEL_KEY = "antiyoy-codec/level/";
const CONDITIONS_KEY = "antiyoy-codec/conditions";
/** In sessionStorage, so that each browser tab keeps its own. */
const TYPED_KEY = "antiyoy-codec/typed";

export interface Draft {
  id: string;
  name: string;
  /** A code or level JSON, exactly as it was given, damage included. */
  text: string;
  /** Edits that have been asked for, and are still to be made to the text. */
  edits?: Edit[];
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
  const found = [...keys]
    .filter((key) => key.startsWith(LEVEL_KEY))
    .flatMap((key) => {
      const { name, text, edits, saved } = read(key) ?? {};
      const id = key.slice(LEVEL_KEY.length);
      const rest = { edits: Array.isArray(edits) ? edits : undefined, saved: Number(saved) || 0 };
      return typeof text === "string" ? [{ id, name: String(name), text, ...rest }] : [];
    });
  return newestFirst(found);
}

export function newestFirst(list: Draft[]): Draft[] {
  return list.toSorted((a, b) => b.saved - a.saved || a.id.localeCompare(b.id));
}

export function saveDraft(draft: Draft): void {
  const { id, ...entry } = draft;
  write(LEVEL_KEY + id, entry);
  drafts.value = newestFirst([draft, ...drafts.value.filter((other) => other.id !== id)]);
}

export function deleteDraft({ id }: Draft): void {
  attempt(() => localStorage.removeItem(LEVEL_KEY + id));
  refused.delete(LEVEL_KEY + id);
  for (const [key, json] of refused) write(key, JSON.parse(json)); // There may be room for these now.
  hasUnsavedWork.value = refused.size > 0;
  drafts.value = drafts.value.filter((other) => other.id !== id);
}

/** Keep what has been typed in the box that opens a level, but has not been opened yet. */
export function saveTyped(text: string): void {
  attempt(() => sessionStorage.setItem(TYPED_KEY, text));
}

export function savedTyped(): string {
  return attempt(() => sessionStorage.getItem(TYPED_KEY)) ?? "";
}

export function saveConditions(conditions: Conditions): void {
  write(CONDITIONS_KEY, conditions);
}

export function savedConditions(): Conditions | undefined {
  const { name, text, base64, encoding } = read(CONDITIONS_KEY) ?? {};
  if (typeof text === "string") return { name: String(name), text };
  if (typeof base64 !== "string") return undefined;
  return { name: String(name), base64, encoding: typeof encoding === "string" ? encoding : undefined };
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
