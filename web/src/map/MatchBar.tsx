// The controls under the map that step through a saved HD match.
import { eventIndex, isRunning, leaveMatch, moment } from "../level/match.ts";
import { open } from "../level/opening.ts";
import { draft } from "../level/work.ts";
import { python } from "../python/api.ts";
import type { SavedMatch } from "../python/types.ts";
import { IconButton } from "../ui/controls.tsx";
import { sayError } from "../ui/toast.ts";
import { plural, sentence } from "../ui/words.ts";

export function MatchBar({ code, events, title }: SavedMatch & { title: string }) {
  const index = eventIndex.value ?? events;
  const goTo = (next: number) => {
    isRunning.value = false;
    eventIndex.value = next;
  };
  const toggleRunning = () => {
    if (index === events) eventIndex.value = 0;
    isRunning.value = !isRunning.value;
  };
  const startHere = () =>
    python
      .restart(code, index)
      .then((fresh) => open(fresh, `${draft.value?.name} at event ${index}`))
      .catch(sayError);
  const shown = moment.value;

  return (
    <section class="match" aria-label="Saved match">
      <div class="match-steps">
        <IconButton
          icon={isRunning.value ? "pause" : "play"}
          label={isRunning.value ? "Pause" : "Play"}
          onClick={toggleRunning}
        />
        <IconButton
          icon="previous"
          label="Previous event"
          disabled={index === 0}
          onClick={() => goTo(index - 1)}
        />
        <input
          type="range"
          aria-label="Event"
          min={0}
          max={events}
          value={index}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <IconButton
          icon="next"
          label="Next event"
          disabled={index === events}
          onClick={() => goTo(index + 1)}
        />
        <IconButton icon="close" label="Back to the level" disabled={!shown} onClick={leaveMatch} />
      </div>
      <div class="match-caption">
        <p aria-live={isRunning.value ? "off" : "polite"}>
          {shown
            ? `${shown.index}/${events} · ${sentence(shown.event ?? `the opening of ${title.toLowerCase()}`)}`
            : `${title} of ${plural(events, "event")}`}
        </p>
        {shown && shown.index < events && (
          <button type="button" class="link" onClick={() => goTo(shown.nextTurn)}>
            Next turn
          </button>
        )}
        {shown && (
          <button type="button" class="link" onClick={startHere}>
            Start here
          </button>
        )}
      </div>
    </section>
  );
}
