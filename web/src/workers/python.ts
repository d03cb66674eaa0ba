// The worker that runs Python. It holds none of the user's work, so it can be restarted at any time.
import type { loadPyodide } from "pyodide";
import type { FromWorker } from "../python/types.ts";

declare const self: DedicatedWorkerGlobalScope;
/** Where each of Python's files lies beside this script, and its size in bytes. Set by static-site.ts. */
declare const PYTHON_FILES: Record<string, { path: string; size: number }>;

const LARGE_FILES = ["pyodide.asm.wasm", "standard-library.pack", "packages.pack"];
const files = PYTHON_FILES;
const totalBytes = LARGE_FILES.reduce((sum, name) => sum + (files[name]?.size ?? 0), 0);
let receivedBytes = 0;

const urlOf = (name: string) => new URL(files[name]?.path ?? name, import.meta.url).href;
const send = (message: FromWorker) => self.postMessage(message);

async function download(name: string): Promise<Response> {
  const response = await fetch(urlOf(name));
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  return response;
}

/** Report the progress of a download. The promise fails if the download does. */
async function watch(response: Response): Promise<void> {
  const percent = () => Math.floor((100 * receivedBytes) / totalBytes);
  const write = (chunk: Uint8Array) => {
    const before = percent();
    receivedBytes += chunk.length;
    if (percent() > before) send({ type: "download", fraction: percent() / 100 });
  };
  await response.clone().body?.pipeTo(new WritableStream({ write }));
}

/**
 * Start all the large downloads at once, and make `fetch` answer with them: the packs as plain zip files, and
 * the WebAssembly with the media type that browsers demand, whatever the host calls it.
 */
function startDownloads(): Promise<unknown> {
  const pending = LARGE_FILES.map((name) => ({ url: urlOf(name), response: download(name) }));
  const plainFetch = self.fetch;
  self.fetch = async (url, options) => {
    const response = await (pending.find((one) => one.url === String(url))?.response ??
      plainFetch(url, options));
    if (String(url).endsWith(".pack")) {
      return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    }
    const headers = { "Content-Type": "application/wasm" };
    return String(url).endsWith(".wasm") ? new Response(response.body, { headers }) : response;
  };
  return Promise.all(pending.map(({ response }) => response.then(watch)));
}

/** A promise that fails if the WebAssembly cannot be compiled. Pyodide only logs that, and waits for ever. */
function watchCompilation(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

async function startPython(): Promise<(request: string, onProgress: (fraction: number) => void) => string> {
  const module: { loadPyodide: typeof loadPyodide } = await import(/* @vite-ignore */ urlOf("pyodide.mjs"));
  const pyodide = await module.loadPyodide({
    indexURL: new URL(".", urlOf("pyodide.mjs")).href,
    stdLibURL: urlOf("standard-library.pack"),
  });
  const packages = await (await fetch(urlOf("packages.pack"))).arrayBuffer();
  pyodide.unpackArchive(packages, "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  return pyodide.pyimport("bridge").call;
}

// Pyodide leaves a failed download unhandled, which would be logged a second time.
self.onunhandledrejection = (event) => event.preventDefault();

const downloads = startDownloads();

async function fail(error: unknown): Promise<void> {
  // Pyodide's own scripts are fetched with `import`, which fails with a TypeError.
  const hasArrived = await downloads.then(
    () => !(error instanceof TypeError),
    () => false,
  );
  send({ type: "failed", cause: hasArrived ? "start" : "download", detail: String(error) });
}

Promise.all([downloads, Promise.race([watchCompilation(), startPython()])]).then(([, call]) => {
  self.onmessage = ({ data }: MessageEvent<string>) => {
    try {
      send({ type: "answer", json: call(data, (fraction) => send({ type: "progress", fraction })) });
    } catch (error) {
      send({ type: "failed", cause: "crash", detail: String(error) });
    }
  };
  send({ type: "ready" });
}, fail);
