// The ways in which a level arrives: pasted, as a file, or as a link.
import { python } from "../python/api.ts";
import { bytesOf, MAX_CODE_BYTES, plainText, toBase64 } from "../storage/files.ts";
import { codeIn, isLink } from "../storage/links.ts";
import { showPanel } from "../ui/navigation.ts";
import { say, sayError } from "../ui/toast.ts";
import { draft, openDraft, openText, UNNAMED } from "./work.ts";

/** Open a text as a new level, and offer the way back to the one that was open. */
export function open(content: string, name = UNNAMED): void {
  if (!content.trim()) throw new Error("There is no text to open.");
  if (content.length > MAX_CODE_BYTES && !/^\s*\{/.test(content)) {
    throw new Error("This is larger than 4 MiB, which is too much for a level code, so it was not opened.");
  }
  const before = draft.value;
  openText(content, name);
  showPanel("check");
  if (before && before.id !== draft.value?.id) {
    say(`“${before.name}” is kept under Levels.`, { label: "Go back", run: () => openDraft(before) });
  }
}

export async function openPasted(text: string | Promise<string>): Promise<void> {
  try {
    const pasted = await text;
    if (isLink(pasted)) open(await codeIn(pasted));
    else open(pasted);
  } catch (error) {
    sayError(error);
  }
}

export async function openFile(file: File): Promise<void> {
  try {
    const bytes = await bytesOf(file);
    open(plainText(bytes) ?? (await python.decode(toBase64(bytes))), file.name.replace(/(?<=.)\.\w+$/, ""));
  } catch (error) {
    sayError(error);
  }
}

/** Open the level in the page's address, and take it out so that a reload keeps later edits. */
export async function openAddress(): Promise<void> {
  if (!isLink(location.hash)) return;
  try {
    open(await codeIn(location.hash));
    history.replaceState(history.state, "", location.pathname + location.search);
  } catch (error) {
    sayError(error);
  }
}
