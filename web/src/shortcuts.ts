// What works anywhere on the page: pasting, dropping a file, and the keys for undo and redo.
import { redo, undo } from "./level/edits.ts";
import { openFile, openPasted } from "./level/opening.ts";
import { game, isChoosingLevel } from "./ui/navigation.ts";
import { conditions, EMPTY, openConditionsFile } from "./vcmi/conditions.ts";

function isForTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number], dialog *");
}

export function listenForShortcuts(): void {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || isForTextField(event)) return;
    if (game.value === "vcmi") conditions.push({ ...EMPTY, text });
    else openPasted(text);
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
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isForTextField(event)) return;
    if (game.value === "antiyoy" && isChoosingLevel.value) return;
    event.preventDefault();
    const steps = game.value === "vcmi" ? conditions : { undo, redo };
    (key === "y" || event.shiftKey ? steps.redo : steps.undo)();
  });
}
