// Starts the Python worker, queues calls to it, and starts it again after a failure.
import { signal } from "@preact/signals";
import workerUrl from "../workers/python.ts?worker&url";
import type { Failure, FromWorker } from "./types.ts";

type Status =
  | { state: "starting"; downloaded: number }
  | { state: "ready" }
  | { state: "failed"; cause: Failure; detail: string };

export const status = signal<Status>({ state: "starting", downloaded: 0 });
/** Whether a call that has no Cancel of its own has been running for long enough that the user should be told. */
export const isSlow = signal(false);

const SLOW_AFTER_MS = 1500;

/** The library's refusal. `code` is that of its first diagnostic. */
export class PythonError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export interface CallOptions {
  /** Aborting fails the call at once. If Python does not finish it soon after, Python is restarted. */
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

interface Call extends CallOptions {
  request: string;
  crashes: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Unanswered calls, the running one first. They outlive the worker, so that no edit is lost with it. */
const calls: Call[] = [];
let worker: Worker | undefined;
let slowTimer: number | undefined;

export function startPython(): void {
  stopWorker();
  status.value = { state: "starting", downloaded: 0 };
  // A worker made from a blob is bound by the page's content security policy. One made from a URL is not.
  // The import is dynamic because Firefox fetches a static one past the service worker, and so fails offline.
  const source = `import(${JSON.stringify(new URL(workerUrl, document.baseURI))}).catch(reportError);`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault(); // The banner reports it.
    const cause = status.value.state === "ready" ? "crash" : "download";
    receive({ type: "failed", cause, detail: event.message ?? "" });
  };
}

/** Give up the running call, and go on with the others in a new worker. */
export function stopSlowCall(): void {
  calls.shift()?.reject(new Error("Stopped."));
  startPython();
}

/** Call a function of the bridge by its name and arguments. The promise fails with a message for the user. */
export function call<Result>(request: [string, ...unknown[]], options: CallOptions = {}): Promise<Result> {
  return new Promise<unknown>((resolve, reject) => {
    options.signal?.throwIfAborted();
    const added = { ...options, request: JSON.stringify(request), crashes: 0, resolve, reject };
    options.signal?.addEventListener("abort", () => abort(added));
    calls.push(added);
    if (calls.length === 1) sendNext();
  }) as Promise<Result>;
}

function abort(aborted: Call): void {
  aborted.reject(aborted.signal?.reason);
  if (aborted === calls[0] && status.value.state === "ready") {
    slowTimer = window.setTimeout(stopSlowCall, SLOW_AFTER_MS);
  }
}

function sendNext(): void {
  stopTimer();
  while (calls[0]?.signal?.aborted) calls.shift();
  if (!calls[0] || status.value.state !== "ready") return;
  worker?.postMessage(calls[0].request);
  if (calls[0].signal) return;
  slowTimer = window.setTimeout(() => {
    isSlow.value = true;
  }, SLOW_AFTER_MS);
}

function receive(message: FromWorker): void {
  if (message.type === "download") {
    status.value = { state: "starting", downloaded: message.fraction };
  } else if (message.type === "ready") {
    status.value = { state: "ready" };
    sendNext();
  } else if (message.type === "progress") {
    calls[0]?.onProgress?.(message.fraction);
  } else if (message.type === "answer") {
    const answer: { result?: unknown; error?: string; code?: string } = JSON.parse(message.json);
    const answered = calls.shift();
    if (answer.error === undefined) answered?.resolve(answer.result);
    else answered?.reject(new PythonError(answer.error, answer.code));
    sendNext();
  } else {
    stopWorker();
    status.value = { state: "failed", cause: message.cause, detail: message.detail };
    if (message.cause === "crash" && calls[0] && ++calls[0].crashes > 1) {
      calls.shift()?.reject(new Error("This stopped Python twice, so it was given up."));
    }
  }
}

function stopWorker(): void {
  worker?.terminate();
  stopTimer();
}

function stopTimer(): void {
  window.clearTimeout(slowTimer);
  isSlow.value = false;
}
