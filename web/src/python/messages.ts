// What the page and the Python worker send each other.

/** A call of a function in bridge.py, as the JSON that `bridge.call` takes. */
export type ToWorker = string;

export type FromWorker =
  | { type: "progress"; downloaded: number }
  | { type: "ready" }
  /** The JSON that `bridge.call` returned. Answers come in the order of the calls. */
  | { type: "answer"; json: string }
  | { type: "failed"; cause: "download" | "crash"; detail: string };
