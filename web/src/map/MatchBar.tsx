// The controls under the map that step through a saved HD match.
import { eventIndex, isPlaying, leaveMatch, moment } from "../level/match.ts";
import { open } from "../level/opening.ts";
import { draft, text } from "../level/work.ts";
import { python } from "../python/api.ts";
import { IconButton } from "../ui/controls.tsx";
import { sayError } from "../ui/toast.ts";
import { plural, sentence } from "../ui/words.ts";

export function MatchBar({ events }: { events: number }) {
  const index = eventIndex.value ?? events;
  const goTo = (next: number) => {
    isPlaying.value = false;
    eventIndex.value = next;
  };
  const togglePlaying = () => {
    if (index === events) eventIndex.value = 0;
    isPlaying.value = !isPlaying.value;
  };
  const playOn = () =>
    python
      .playOn(text.value, index)
      .then((code) => open(code, `${draft.value?.name} at event ${index}`))
      .catch(sayError);
  const shown = moment.value;

  return (
    <section class="match" aria-label="Saved match">
      <div class="match-steps">
        <IconButton
          icon={isPlaying.value ? "pause" : "play"}
          label={isPlaying.value ? "Pause" : "Play"}
          onClick={togglePlaying}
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
        <IconButton icon="close" label="Back to the saved level" disabled={!shown} onClick={leaveMatch} />
      </div>
      <div class="match-caption">
        <p aria-live={isPlaying.value ? "off" : "polite"}>
          {shown
            ? `${shown.index}/${events} · ${sentence(shown.event ?? "the opening position")}`
            : `A saved match of ${plural(events, "event")}`}
        </p>
        {shown && (
          <button type="button" class="link" onClick={playOn}>
            Start here
          </button>
        )}
      </div>
    </section>
  );
}
