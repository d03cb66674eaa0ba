// What the page says about itself: Python's progress and failures, updates, unsaved work, and the toast.
import { isSlow, startPython, status, stopSlowCall } from "../python/client.ts";
import { hasUnsavedWork } from "../storage/drafts.ts";
import { hasUpdate } from "../storage/offline.ts";
import { Button, IconButton } from "./controls.tsx";
import { dismissToast, toast } from "./toast.ts";

const FAILURES = {
  download: "The tools could not be loaded. Check your connection. Your work is safe.",
  start:
    "The tools arrived but could not start. Update the browser, or close other tabs. If that does not help, the host has damaged files. Your work is safe.",
  crash: "The tools stopped unexpectedly. Your work is safe.",
};

export function Banners() {
  const python = status.value;
  return (
    <div class="banners" role="alert">
      {python.state === "failed" && (
        <div class="banner error" title={python.detail}>
          <p>{FAILURES[python.cause]}</p>
          <Button onClick={startPython}>Try again</Button>
        </div>
      )}
      {hasUnsavedWork.value && (
        <div class="banner warning">
          <p>
            This browser will not keep your latest work. Save it to a file, or delete old levels to make room.
          </p>
        </div>
      )}
      {hasUpdate.value && (
        <div class="banner note">
          <p>A new version is ready.</p>
          <Button onClick={() => location.reload()}>Update</Button>
        </div>
      )}
    </div>
  );
}

/** A line along the top of the page until Python is ready. */
export function Progress() {
  const python = status.value;
  if (python.state !== "starting") return null;
  const value = python.downloaded < 1 ? python.downloaded : undefined;
  return <progress class="loading" aria-label="Loading the tools" value={value} />;
}

/** Stands in for an answer that Python has not given yet. */
export function Waiting() {
  const python = status.value;
  if (python.state === "failed") return <p class="waiting">Waiting for the tools.</p>;
  const percent = python.state === "starting" ? Math.floor(100 * python.downloaded) : null;
  const text = percent === null ? "Working…" : percent < 100 ? `Loading the tools… ${percent}%` : "Starting…";
  return <p class="waiting busy">{text}</p>;
}

export function Toast() {
  const { text, severity, action } = toast.value ?? {};
  const act = () => {
    dismissToast();
    action?.run();
  };
  return (
    <div class="toasts" role="status">
      {isSlow.value && (
        <div class="toast">
          <p class="busy">Working…</p>
          <Button onClick={stopSlowCall}>Stop</Button>
        </div>
      )}
      {text && (
        <div class={severity ? `toast marked ${severity}` : "toast"}>
          <p>{text}</p>
          {action && <Button onClick={act}>{action.label}</Button>}
          {(action || severity) && <IconButton icon="close" label="Dismiss" onClick={dismissToast} />}
        </div>
      )}
    </div>
  );
}
