// Installs the service worker, and takes up the new releases that it fetches.
import { signal } from "@preact/signals";

/** Set while a new release is waiting: a function that switches to it and reloads. */
export const update = signal<(() => void) | null>(null);

/** Browsers allow no service worker over plain HTTP, and some none in a private window. */
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

function switchRelease({ waiting }: ServiceWorkerRegistration): void {
  workers?.addEventListener("controllerchange", () => location.reload());
  if (waiting) waiting.postMessage("take over");
  else location.reload(); // Another tab has switched already.
}

/** On loading there is no work to interrupt, so a release that is waiting starts without asking. */
export async function startWaitingRelease(): Promise<void> {
  const registration = await workers?.getRegistration().catch(() => undefined);
  if (registration?.waiting && workers?.controller) switchRelease(registration);
}

export async function keepForOffline(): Promise<void> {
  const registration = await workers?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const watch = () => {
    if (registration.waiting && workers?.controller) update.value = () => switchRelease(registration);
    registration.installing?.addEventListener("statechange", watch, { once: true });
  };
  registration.addEventListener("updatefound", watch);
  watch();
  // A phone keeps a tab for weeks without loading it again.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}
