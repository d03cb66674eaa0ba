// Installs the service worker, and notices when it has fetched a new release.
import { signal } from "@preact/signals";

/** Set while a new release is waiting: a function that switches to it and reloads. */
export const update = signal<(() => void) | null>(null);

export async function keepForOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("sw.js").catch(() => undefined);
  if (!registration) return; // Browsers allow none over plain HTTP, and some none in a private window.

  const offerUpdate = () => {
    update.value = () => {
      if (!registration.waiting) return location.reload();
      workers.addEventListener("controllerchange", () => location.reload());
      registration.waiting.postMessage("take over");
    };
  };
  const watch = () => {
    if (registration.waiting && workers.controller) offerUpdate();
    registration.installing?.addEventListener("statechange", watch, { once: true });
  };
  registration.addEventListener("updatefound", watch);
  watch();
  // A phone keeps a tab for weeks without loading it again.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}
