// The ways in which a level arrives: pasted, as a file, or as a link.
import { python } from "../python/api.ts";
import { bytesOf, MAX_CODE_BYTES, plainText, toBase64 } from "../storage/files.ts";
import { codeIn, splitAtLinks } from "../storage/links.ts";
import { isChoosingLevel, showPanel } from "../ui/navigation.ts";
import { say, sayError } from "../ui/toast.ts";
import { isIncomplete, isViewCurrent, refreshed, view } from "./view.ts";
import { draft, openDraft, openText, UNNAMED, work } from "./work.ts";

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

/** Open the level or levels in a text. A part that the open level lacks is added to it. */
export async function openPasted(text: string | Promise<string>): Promise<void> {
  try {
    const pasted = await withLinksUnpacked(await text);
    if (!(await addPart(pasted))) open(pasted);
  } catch (error) {
    sayError(error);
  }
}

/** Of a message that has links, only their codes and any other codes. Any other text stays as it is. */
async function withLinksUnpacked(text: string): Promise<string> {
  const pieces = splitAtLinks(text);
  if (pieces.length === 1) return text;
  const unpacked = await Promise.all(
    pieces.map((piece, index) => (index % 2 ? codeIn(piece) : piece.trim())),
  );
  const filled = unpacked.filter(Boolean);
  const codes = filled.length === 1 ? filled : await python.codesIn(filled.join("\n\n"));
  return [...new Set(codes)].join("\n\n");
}

/** Add a part to the open level, and return true, if it is one of those that the level lacks. */
async function addPart(part: string): Promise<boolean> {
  if (!isChoosingLevel.value) await refreshed(); // The part before this one may not have been read yet.
  const open = work.value;
  if (!open || !part.trim() || !isViewCurrent.value) return false;
  const before = open.history.current.value;
  // Once a code is whole, one of its parts that is pasted on it again is still no new level.
  const isRepeat = !isChoosingLevel.value && !!view.value?.level && before.includes(part.trim());
  const after = isRepeat ? before : isIncomplete.value ? await python.addPart(before, part) : null;
  if (after === null) return false;
  if (before !== open.history.current.value) return addPart(part); // Another part came first.
  if (after === before) say("That is in this level's code already.");
  open.history.push(after);
  openDraft(open);
  return true;
}

export async function openFile(file: File): Promise<void> {
  try {
    const bytes = await bytesOf(file);
    const text = plainText(bytes)?.replace(/^\ufeff/, "") ?? (await python.decode(toBase64(bytes)));
    open(await withLinksUnpacked(text), file.name.replace(/(?<=.)\.\w+$/, ""));
  } catch (error) {
    sayError(error);
  }
}

/** Whether the page's address holds a level. */
export const hasLevelInAddress = () => location.hash.startsWith("#level=");

/** Open the level in the page's address, and take it out so that a reload keeps later edits. */
export async function openAddress(): Promise<void> {
  if (!hasLevelInAddress()) return;
  try {
    const code = await codeIn(location.hash);
    history.replaceState(history.state, "", location.pathname + location.search);
    open(code);
  } catch (error) {
    sayError(error);
  }
}
