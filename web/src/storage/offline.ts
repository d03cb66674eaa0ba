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

/** Make the offline copy. It is tried again whenever the page returns, which also finds a new release. */
export function keepForOffline(): void {
  const install = () => {
    if (document.hidden && workers?.controller) return;
    workers
      ?.register("sw.js")
      .then((registration) => registration.update())
      .catch(() => undefined); // There is no connection now.
  };
  install();
  document.addEventListener("visibilitychange", install); // A phone keeps a tab for weeks without loading it.
  window.addEventListener("online", install);
}
