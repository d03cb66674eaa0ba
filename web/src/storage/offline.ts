// Installs the service worker, and notices when a new release has taken its place.
import { signal } from "@preact/signals";

/** Whether a reload would start a new release. */
export const hasUpdate = signal(false);

/** Browsers allow no service worker over plain HTTP, and some none in a private window. */
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

let controller = workers?.controller;
workers?.addEventListener("controllerchange", () => {
  hasUpdate.value = !!controller; // The first one is the release that is running.
  controller = workers.controller;
});

export async function keepForOffline(): Promise<void> {
  const registration = await workers?.register("sw.js").catch(() => undefined);
  // A phone keeps a tab for weeks without loading it again.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => undefined);
  });
}
