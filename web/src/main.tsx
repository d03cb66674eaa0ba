// Starts the page.
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App.tsx";
import { openAddress } from "./level/opening.ts";
import { openDraft } from "./level/work.ts";
import { startPython, status } from "./python/client.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { lastOpen } from "./storage/drafts.ts";
import { keepForOffline } from "./storage/offline.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/problems.css";

startPython();
listenForShortcuts();

const draft = lastOpen();
if (draft) openDraft(draft);
openAddress();
window.addEventListener("hashchange", openAddress);

render(<App />, document.body);

// The offline copy is made once Python's files have arrived, so that they are downloaded only once.
const stopWaiting = effect(() => {
  if (status.value.state === "starting") return;
  keepForOffline();
  stopWaiting();
});
