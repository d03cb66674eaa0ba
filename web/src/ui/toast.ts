// The short message at the edge of the screen.
import { signal } from "@preact/signals";

interface Toast {
  text: string;
  severity?: "error" | "warning";
  action?: { label: string; run(): void };
}

const LONG_MS = 20_000;

export const toast = signal<Toast | null>(null);
let timer: number | undefined;

export function say(text: string, action?: Toast["action"]): void {
  show({ text, action }, action ? 8000 : 3000);
}

/** Say that something was lost or held back, and offer the way out. */
export function warn(text: string, action: Toast["action"]): void {
  show({ text, action, severity: "warning" }, LONG_MS);
}

/** Show why something failed. It takes what a `catch` gets. */
export function sayError(error: unknown): void {
  show({ text: error instanceof Error ? error.message : String(error), severity: "error" }, LONG_MS);
}

export function dismissToast(): void {
  toast.value = null;
}

function show(next: Toast, milliseconds: number): void {
  toast.value = next;
  window.clearTimeout(timer);
  timer = window.setTimeout(dismissToast, milliseconds);
}
