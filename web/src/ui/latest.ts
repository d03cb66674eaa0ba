// Keeps Python from falling behind a user who types, drags or draws.

/** Wrap a job so that one runs at a time, and of the calls made meanwhile only the last runs after it. */
export function latestOnly<Args extends unknown[]>(job: (...args: Args) => Promise<void>) {
  let waiting: Args | undefined;
  let running: Promise<void> | undefined;
  const drain = async () => {
    try {
      while (waiting) {
        const args = waiting;
        waiting = undefined;
        await job(...args);
      }
    } finally {
      running = undefined;
    }
  };
  /** The promise ends when nothing is left to run. */
  return (...args: Args): Promise<void> => {
    waiting = args;
    running ??= drain();
    return running;
  };
}
