// What works anywhere on the page: pasting, dropping a file, and the keys for undo and redo.
import { openFile, openPasted } from "./level/opening.ts";
import { steps } from "./level/shown.ts";
import { game, isChoosingLevel } from "./ui/navigation.ts";
import { conditions, openConditionsFile, openConditionsText } from "./vcmi/conditions.ts";

function isForTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number], dialog *");
}

/** The Latin letter of a key. On a layout such as Russian, it is the one that the key has on an English one. */
function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

export function listenForShortcuts(): void {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || isForTextField(event)) return;
    (game.value === "vcmi" ? openConditionsText : openPasted)(text);
  });

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    (game.value === "vcmi" ? openConditionsFile : openFile)(file);
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isForTextField(event)) return;
    const letter = letterOf(event);
    if ((letter !== "z" && letter !== "y") || (game.value === "antiyoy" && isChoosingLevel.value)) return;
    event.preventDefault();
    const { undo, redo } = game.value === "vcmi" ? conditions : steps.value;
    (letter === "y" || event.shiftKey ? redo : undo)();
  });
}
