// Where a level is opened, made, or picked from those kept in this browser.
import { useState } from "preact/hooks";
import { openFile, openPasted } from "../level/opening.ts";
import { drafts, savedTyped, saveTyped } from "../storage/drafts.ts";
import { readClipboard } from "../ui/clipboard.tsx";
import { Button, FileButton, Section } from "../ui/controls.tsx";
import { isChoosingLevel } from "../ui/navigation.ts";
import { DraftList } from "./DraftList.tsx";
import { Examples } from "./Examples.tsx";
import { NewLevel } from "./NewLevel.tsx";

export function StartView() {
  const [isReturning] = useState(drafts.value.length > 0); // Deleting the last level must not move the list.
  return (
    <div class="scroller">
      <div class="start">
        <div class={isReturning ? "intro roomy" : "intro"}>
          <h2>Make Antiyoy levels that work</h2>
          <p>See what the game will do with a code. Fix it, draw on it, convert it to HD, and share it.</p>
        </div>
        <div>
          <PasteBox />
          <NewLevel />
        </div>
        <div>
          <DraftList />
          <Examples />
        </div>
        <p class="hint small-print">
          Everything happens on your device, and works offline after one visit. Antiyoy is by Yiotro; this
          page is not part of the game. <a href="licences.txt">Licences</a>
        </p>
      </div>
    </div>
  );
}

function PasteBox() {
  const [typed, setTyped] = useState(savedTyped);
  const type = (text: string) => {
    setTyped(text);
    saveTyped(text);
  };
  const openTyped = async () => {
    await openPasted(typed);
    if (!isChoosingLevel.value) saveTyped("");
  };
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text");
    if (typed || !pasted) return;
    event.preventDefault();
    openPasted(pasted);
  };
  return (
    <Section title="Open a level">
      <textarea
        class="paste-box mono"
        aria-label="Paste a level"
        placeholder="Paste a level code here. A chat message, a whole thread, level JSON or a link will do too."
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
        onPaste={onPaste}
      />
      <div class="row even">
        {typed ? (
          <Button icon="done" isPrimary onClick={openTyped}>
            Open
          </Button>
        ) : (
          <Button icon="paste" isPrimary onClick={() => openPasted(readClipboard())}>
            Paste
          </Button>
        )}
        <FileButton icon="folder" onFile={openFile}>
          Open a file
        </FileButton>
      </div>
    </Section>
  );
}
