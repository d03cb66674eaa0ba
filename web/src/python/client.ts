// Starts the Python worker, queues calls to it, and starts it again after a failure.
import { signal } from "@preact/signals";
import workerUrl from "../workers/python.ts?worker&url";
import type { FromWorker } from "./types.ts";

type Status =
  | { state: "starting"; downloaded: number }
  | { state: "ready" }
  | { state: "failed"; cause: "download" | "crash"; detail: string };

export const status = signal<Status>({ state: "starting", downloaded: 0 });
/** Whether one call has been running for long enough that the user should be told. */
export const isSlow = signal(false);

const SLOW_AFTER_MS = 1500;

interface Call {
  request: string;
  crashes: number;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Unanswered calls, the running one first. They outlive the worker, so that no edit is lost with it. */
const calls: Call[] = [];
let worker: Worker | undefined;
let slowTimer: number | undefined;

export function startPython(): void {
  stopWorker();
  status.value = { state: "starting", downloaded: 0 };
  // A worker made from a blob is bound by the page's content security policy. One made from a URL is not.
  const source = `import ${JSON.stringify(new URL(workerUrl, document.baseURI))};`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (event) => {
    const cause = status.value.state === "ready" ? "crash" : "download";
    receive({ type: "failed", cause, detail: event.message ?? "" });
  };
}

/** Give up the running call, and go on with the others in a new worker. */
export function stopSlowCall(): void {
  calls.shift()?.reject(new Error("Stopped."));
  startPython();
}

/** Call a function of bridge.py. The promise fails with a message for the user. */
export function call<Result>(name: string, ...args: unknown[]): Promise<Result> {
  return new Promise<unknown>((resolve, reject) => {
    calls.push({ request: JSON.stringify([name, ...args]), crashes: 0, resolve, reject });
    if (calls.length === 1) sendNext();
  }) as Promise<Result>;
}

function sendNext(): void {
  stopTimer();
  if (!calls[0] || status.value.state !== "ready") return;
  worker?.postMessage(calls[0].request);
  slowTimer = window.setTimeout(() => {
    isSlow.value = true;
  }, SLOW_AFTER_MS);
}

function receive(message: FromWorker): void {
  if (message.type === "progress") {
    status.value = { state: "starting", downloaded: message.downloaded };
  } else if (message.type === "ready") {
    status.value = { state: "ready" };
    sendNext();
  } else if (message.type === "answer") {
    const answer: { result?: unknown; error?: string } = JSON.parse(message.json);
    const answered = calls.shift();
    if (answer.error === undefined) answered?.resolve(answer.result);
    else answered?.reject(new Error(answer.error));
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
