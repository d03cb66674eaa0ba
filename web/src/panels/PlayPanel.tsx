// The controls of a game against the computer.
import { open } from "../level/opening.ts";
import { view } from "../level/view.ts";
import { draft } from "../level/work.ts";
import { Swatch } from "../map/patterns.tsx";
import { ThingIcon, things } from "../map/symbols.tsx";
import { act, isGameBusy, kingdoms, phase, refusal, seats, startAgain, turn } from "../play/game.ts";
import { forSale, held, province, toggleBuying } from "../play/moves.ts";
import { python } from "../python/api.ts";
import type { Game, Turn } from "../python/types.ts";
import { Button, Callout, Checkboxes } from "../ui/controls.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { sayError } from "../ui/toast.ts";
import { label } from "../ui/words.ts";

export function PlayPanel() {
  const now = turn.value;
  if (refusal.value) {
    return (
      <div class="stack">
        <Callout severity="error">This level cannot be played. {refusal.value}</Callout>
        <Button onClick={startAgain}>Start again</Button>
      </div>
    );
  }
  if (!now) return <Waiting />;
  return (
    <div class="stack">
      <div class="stack tight">
        <div class="spread">
          <h2 class="turn" aria-live="polite">
            <Swatch owner={now.winner ?? now.toMove} />
            {headline(now)}
          </h2>
          {phase.value === "won" || phase.value === "out" ? (
            <Button isPrimary onClick={startAgain}>
              Play again
            </Button>
          ) : (
            <Button isPrimary disabled={isGameBusy.value} onClick={() => act("end")}>
              End turn
            </Button>
          )}
        </div>
        <Shop />
      </div>
      <p class="hint">
        Tap a ringed unit or something to buy, and then a lit hex. Tap a province to spend its money. Your
        level is not changed: go to any other tab to edit it.
      </p>
      <Checkboxes
        label="You play"
        options={kingdoms.value}
        value={seats.value}
        onChange={(chosen) => (seats.value = chosen)}
      />
      <div class="row even">
        <Button onClick={startAgain}>Start again</Button>
        <Button onClick={() => keep(now.game)}>Keep the match</Button>
      </div>
      <p class="hint">
        {view.value?.level?.summary.format !== "hd" &&
          "The level is played as Antiyoy HD would: in its colours, by its rules, and without a goal. "}
        There is no fog here, and nobody sends letters.
      </p>
    </div>
  );
}

function headline({ winner, toMove, lap }: Turn): string {
  if (winner) return `${label(winner)} has won`;
  if (phase.value === "out") return seats.value.length ? "You are out" : "Choose whom you play";
  return `${label(toMove)} ${phase.value === "user" ? "to move" : "is moving"}, lap ${lap + 1}`;
}

/** It keeps its height while the computer moves, so that nothing jumps under the finger. */
function Shop() {
  const payer = phase.value === "user" ? province.value : undefined;
  const profit = (payer?.income ?? 0) - (payer?.upkeep ?? 0);
  return (
    <>
      <p class="purse">
        {payer && (
          <>
            <b>{payer.money} coins</b>, {profit < 0 ? `−${-profit}` : `+${profit}`} a turn, in{" "}
            {payer.name ?? "this province"}
          </>
        )}
      </p>
      <div class="shop">
        {things.value.forSale.map((thing) => (
          <button
            key={thing}
            type="button"
            title={label(thing)}
            aria-label={`Buy a ${label(thing).toLowerCase()}`}
            aria-pressed={held.value?.thing === thing}
            disabled={!forSale.value.has(thing)}
            onClick={() => toggleBuying(thing)}
          >
            <ThingIcon thing={thing} />
          </button>
        ))}
      </div>
    </>
  );
}

function keep(game: Game): void {
  const name = `${draft.value?.name}, played`;
  python
    .saveGame(game)
    .then((code) => open(code, name))
    .catch(sayError);
}
