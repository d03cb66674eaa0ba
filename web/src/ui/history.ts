// A value that can be undone and redone.
import { computed, signal } from "@preact/signals";

const MAX_STEPS = 200;
const TYPING_PAUSE_MS = 1000;

export function createHistory<Value>(initial: Value) {
  const state = signal({ values: [initial], index: 0 });
  let typedAt = 0;
  const move = (steps: number) => {
    const { values, index } = state.value;
    typedAt = 0;
    if (index + steps in values) state.value = { values, index: index + steps };
  };
  return {
    current: computed(() => state.value.values[state.value.index] as Value),
    canUndo: computed(() => state.value.index > 0),
    canRedo: computed(() => state.value.index < state.value.values.length - 1),
    undo: () => move(-1),
    redo: () => move(1),
    /** Add a step. Keys that are typed without a pause make one step. */
    push(value: Value, { typed = false } = {}) {
      const { values, index } = state.value;
      if (value === values[index]) return;
      const continues = typed && Date.now() - typedAt < TYPING_PAUSE_MS;
      const kept = values.slice(0, continues ? index : index + 1).slice(-MAX_STEPS);
      typedAt = typed ? Date.now() : 0;
      state.value = { values: [...kept, value], index: kept.length };
    },
  };
}

export type History<Value> = ReturnType<typeof createHistory<Value>>;
