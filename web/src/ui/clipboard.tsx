// Copying, with a way to do it by hand where the browser refuses.
import { signal } from "@preact/signals";
import { Dialog } from "./Dialog.tsx";
import { say } from "./toast.ts";

const refusedText = signal<string | null>(null);

/** Call this straight from a click: Safari allows no copying after a wait. */
export async function copy(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(confirmation);
  } catch {
    refusedText.value = text;
  }
}

/** The text on the clipboard. The promise fails with a message for the user. */
export async function readClipboard(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    throw new Error(
      "The browser did not let the page read the clipboard. Press Ctrl+V, or press and hold in the box and choose Paste.",
    );
  }
}

export function CopyByHand() {
  if (refusedText.value === null) return null;
  const close = () => {
    refusedText.value = null;
  };
  return (
    <Dialog title="Copy by hand" onClose={close}>
      <p>The browser did not let the page copy. Select all of this, and copy it.</p>
      <textarea
        class="mono"
        aria-label="Text to copy"
        rows={8}
        readOnly
        value={refusedText.value}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Dialog>
  );
}
