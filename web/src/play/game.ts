// Playing the open level against the computer. The level is not changed, and every rule is Python's.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { isViewCurrent, view } from "../level/view.ts";
import { text } from "../level/work.ts";
import { python } from "../python/api.ts";
import type { Action, Game, Turn } from "../python/types.ts";
import { panel } from "../ui/navigation.ts";
import { sayError } from "../ui/toast.ts";

/** How long each computer's turn stays on the screen, at least. */
const COMPUTER_TURN_MS = 300;

export const isPlaying = computed(() => panel.value === "play");

/** The game on the screen, with Python's account of it. */
export const turn = signal<(Turn & { game: Game }) | null>(null);
/** Why the level cannot be played. */
export const refusal = signal<string | null>(null);
/** The colours that the user plays. */
export const seats = signal<string[]>([]);

/** The game that Python is working out. */
const awaited = signal<Game | null>(null);
/** The game before each action of the user, and the games that Undo has left. */
const past = signal<Game[]>([]);
const future = signal<Game[]>([]);

export const kingdoms = computed(() => turn.value?.level.summary.kingdoms.map(({ owner }) => owner) ?? []);

/** A kingdom that has fallen keeps its turn, which the computer passes. */
export const phase = computed(() => {
  if (!turn.value) return "starting";
  if (turn.value.winner) return "won";
  const alive = seats.value.filter((seat) => kingdoms.value.includes(seat));
  if (!alive.length) return "out";
  return alive.includes(turn.value.toMove) ? "user" : "computer";
});
export const isGameBusy = computed(() => isPlaying.value && (!!awaited.value || phase.value === "computer"));

/** Show a game, unless another is asked for first. `onShown` runs as it appears. */
async function show(game: Game, onShown?: (shown: Turn) => void): Promise<void> {
  awaited.value = game;
  const answer = await python.play(game).catch((error: Error) => error);
  if (awaited.value !== game) return;
  batch(() => {
    awaited.value = null;
    if (!(answer instanceof Error)) {
      turn.value = { ...answer, game };
      onShown?.(answer);
    } else if (turn.value && game.actions.at(-1) !== "computer") {
      sayError(answer); // Why the move is illegal.
    } else {
      refusal.value = answer.message;
    }
  });
}

const after = (game: Game, action: Action) => ({ ...game, actions: [...game.actions, action] });

/** Take the user's action. One that is illegal changes nothing, and the reason is shown. */
export function act(action: Action): void {
  const game = turn.value?.game;
  if (!game || phase.value !== "user" || awaited.value) return;
  show(after(game, action), () => {
    past.value = [...past.value, game];
    future.value = [];
  });
}

/** Forget the game. The next one has new dice. */
export function startAgain(): void {
  batch(() => {
    turn.value = awaited.value = refusal.value = null;
    past.value = future.value = [];
  });
}

function step(from: typeof past, to: typeof past): void {
  const [present, target] = [turn.value?.game, from.value.at(-1)];
  if (!present || !target) return;
  show(target, () => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
  });
}

export const gameSteps = {
  canUndo: computed(() => past.value.length > 0),
  canRedo: computed(() => future.value.length > 0),
  undo: () => step(past, future),
  redo: () => step(future, past),
};

text.subscribe(() => {
  startAgain();
  seats.value = [];
});

// The game starts when its tab is first shown.
effect(() => {
  const isReadable = isViewCurrent.value && view.value?.level && !view.value.isGuess;
  if (!isPlaying.value || !isReadable || turn.value || awaited.value || refusal.value) return;
  const game = { text: text.value, seed: Math.floor(Math.random() * 1e6), actions: [] };
  untracked(() =>
    show(game, ({ level, toMove }) => {
      const humans = level.summary.kingdoms.flatMap(({ owner, human }) => (human ? [owner] : []));
      if (!seats.value.length) seats.value = humans.length ? humans : [toMove];
    }),
  );
});

effect(() => {
  const game = turn.value?.game;
  if (!game || !isPlaying.value || phase.value !== "computer" || awaited.value || refusal.value) return;
  const timer = window.setTimeout(() => show(after(game, "computer")), COMPUTER_TURN_MS);
  return () => window.clearTimeout(timer);
});
