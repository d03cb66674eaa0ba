// The open level: the map, and beside or under it one of six panels.
import { computed } from "@preact/signals";
import { MapView } from "../map/MapView.tsx";
import { MatchBar } from "../map/MatchBar.tsx";
import { CheckPanel } from "../panels/CheckPanel.tsx";
import { DrawPanel } from "../panels/DrawPanel.tsx";
import { KingdomsPanel } from "../panels/KingdomsPanel.tsx";
import { LevelPanel } from "../panels/LevelPanel.tsx";
import { PlayPanel } from "../panels/PlayPanel.tsx";
import { SharePanel } from "../panels/SharePanel.tsx";
import { isGameBusy } from "../play/game.ts";
import { worstOf } from "../problems/found.ts";
import { Icon } from "../ui/Icon.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { isPanelFolded, type Panel, panel, showPanel } from "../ui/navigation.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { label, tally } from "../ui/words.ts";
import { isBusy } from "./edits.ts";
import { isMomentLate, match, moment } from "./match.ts";
import { shownLevel, shownProblems } from "./shown.ts";
import { view } from "./view.ts";
import type { Work } from "./work.ts";

const PANELS: Panel[] = ["check", "draw", "kingdoms", "level", "play", "share"];

const isBehind = computed(() => isBusy.value || isMomentLate.value || isGameBusy.value);

/** Pressing the open tab again folds its panel away, which only a phone's layout shows. */
function select(name: Panel): void {
  if (name === panel.value) isPanelFolded.value = !isPanelFolded.value;
  else showPanel(name);
}

export function Workspace({ id, history }: Work) {
  const name = panel.value;
  const tabs = PANELS.map((tab) => ({
    name: tab,
    content: (
      <>
        <Icon name={tab} />
        {label(tab)}
        {tab === "check" && <Badge />}
      </>
    ),
  }));
  return (
    <div class="workspace" data-panel={name} data-folded={isPanelFolded.value} data-busy={isBehind}>
      <div class="stage">
        <MapView />
        {match.value && <MatchBar {...match.value} />}
      </div>
      <Tabs label="Panels" class="panel-tabs" tabs={tabs} selected={name} onSelect={select} />
      <div
        key={id + name}
        id={`${name}-panel`}
        class="panel"
        role="tabpanel"
        aria-labelledby={`${name}-tab`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
      >
        <Content name={name} history={history} />
      </div>
    </div>
  );
}

function Content({ name, history }: { name: Panel } & Pick<Work, "history">) {
  const level = shownLevel.value;
  if (name === "check") return <CheckPanel history={history} />;
  if (!view.value) return <Waiting />;
  if (level && name === "kingdoms") return <KingdomsPanel level={level} />;
  if (!level || view.value.isGuess)
    return <p class="waiting">The code cannot be read yet. Fix it under Check first.</p>;
  if (name === "play") return <PlayPanel />;
  if (name === "share") {
    const { format } = level.summary;
    return <SharePanel key={format} text={moment.value?.code ?? history.current.value} own={format} />;
  }
  return name === "draw" ? <DrawPanel level={level} /> : <LevelPanel level={level} />;
}

/** The count of errors and warnings, which follows as one draws. */
function Badge() {
  const found = shownProblems.value;
  const count = found ? found.counts.error + found.counts.warning : 0;
  if (!found || !count) return null;
  return (
    <>
      <span class={`badge ${worstOf(found)}`} aria-hidden="true">
        {count > 99 ? "99+" : count}
      </span>
      <span class="unseen">: {tally(found)}</span>
    </>
  );
}
