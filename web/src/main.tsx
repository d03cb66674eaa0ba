// Starts the page.
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App.tsx";
import { isBrowserSupported } from "./browser.ts";
import { hasLevelInAddress, openAddress } from "./level/opening.ts";
import { openDraft } from "./level/work.ts";
import { startPython, status } from "./python/client.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { drafts } from "./storage/drafts.ts";
import { keepForOffline } from "./storage/offline.ts";
import { isNewVisit } from "./ui/navigation.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/problems.css";

function start(): void {
  startPython();
  listenForShortcuts();

  const [newest] = drafts.value;
  if (newest && isNewVisit && !hasLevelInAddress()) openDraft(newest);
  openAddress();
  window.addEventListener("hashchange", openAddress);

  document.body.replaceChildren(); // The message for a browser that is too old.
  render(<App />, document.body);

  // The offline copy is made once Python's files have arrived, so that they are downloaded only once.
  const stopWaiting = effect(() => {
    if (status.value.state !== "ready") return;
    keepForOffline();
    stopWaiting();
  });
}

if (isBrowserSupported) start();
