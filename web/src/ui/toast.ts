// The short message at the edge of the screen.
import { signal } from "@preact/signals";

interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run(): void };
}

export const toast = signal<Toast | null>(null);
let timer: number | undefined;

export function say(text: string, action?: Toast["action"]): void {
  show({ text, action }, action ? 8000 : 3000);
}

/** Show why something failed. It takes what a `catch` gets. */
export function sayError(error: unknown): void {
  show({ text: error instanceof Error ? error.message : String(error), isError: true }, 20_000);
}

export function dismissToast(): void {
  toast.value = null;
}

function show(next: Toast, milliseconds: number): void {
  toast.value = next;
  window.clearTimeout(timer);
  timer = window.setTimeout(dismissToast, milliseconds);
}
