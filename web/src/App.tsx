// The whole page: the header, and under it the start view, the open level or the VCMI tab.
import { useLayoutEffect, useRef } from "preact/hooks";
import { view } from "./level/view.ts";
import { Workspace } from "./level/Workspace.tsx";
import { draft, type Work, work } from "./level/work.ts";
import { PatternDefinitions } from "./map/patterns.tsx";
import { SymbolDefinitions } from "./map/symbols.tsx";
import { Collection } from "./start/Collection.tsx";
import { StartView } from "./start/StartView.tsx";
import { CopyByHand } from "./ui/clipboard.tsx";
import { Button } from "./ui/controls.tsx";
import { Banners, Progress, Toast } from "./ui/Notices.tsx";
import { type Game, game, goTo, isChoosingLevel } from "./ui/navigation.ts";
import { Tabs } from "./ui/Tabs.tsx";
import { FORMAT_NAMES, plural } from "./ui/words.ts";
import { VcmiView } from "./vcmi/VcmiView.tsx";

const GAMES: { name: Game; content: string }[] = [
  { name: "antiyoy", content: "Antiyoy" },
  { name: "vcmi", content: "VCMI" },
];

export function App() {
  const content = useRef<HTMLDivElement>(null);
  const open = game.value === "antiyoy" && !isChoosingLevel.value ? work.value : null;
  // Opening a level removes the button that opened it, which would send the keyboard back to the top.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) content.current?.focus();
  }, [open]);

  return (
    <>
      <header>
        <img src="icon.svg" alt="" width={32} height={32} />
        <h1>Level workshop</h1>
        <Tabs
          label="Game"
          class="game-tabs"
          tabs={GAMES}
          selected={game.value}
          onSelect={(name) => goTo({ game: name })}
        />
        <div class="title">{open && <Title />}</div>
        {game.value === "antiyoy" && work.value && (
          <Button icon={open ? "folder" : "previous"} onClick={() => goTo({ isChoosingLevel: !!open })}>
            {open ? "Levels" : "Back"}
          </Button>
        )}
        <Progress />
      </header>
      <main>
        <Banners />
        <div
          ref={content}
          id={`${game.value}-panel`}
          class="content"
          role="tabpanel"
          aria-labelledby={`${game.value}-tab`}
          tabIndex={-1}
        >
          {game.value === "vcmi" ? <VcmiView /> : open ? <Opened {...open} /> : <StartView />}
        </div>
        <Toast />
        <CopyByHand />
      </main>
      <svg class="definitions" aria-hidden="true">
        <defs>
          <PatternDefinitions />
          <SymbolDefinitions />
        </defs>
      </svg>
    </>
  );
}

function Opened(open: Work) {
  const codes = view.value?.codes;
  return codes?.length ? <Collection key={open.id} codes={codes} /> : <Workspace {...open} />;
}

function Title() {
  const summary = view.value?.level?.summary;
  return (
    <>
      <b>{draft.value?.name}</b>
      {summary && ` ${FORMAT_NAMES[summary.format]} · ${plural(summary.hexes, "hex", "hexes")}`}
    </>
  );
}
