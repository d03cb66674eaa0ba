// The levels kept in this browser.
import { useState } from "preact/hooks";
import { openDraft, work } from "../level/work.ts";
import { type Draft, deleteDraft, drafts, newestFirst, saveDraft } from "../storage/drafts.ts";
import { IconButton, Section } from "../ui/controls.tsx";
import { factsOf, LevelRow, usePreview } from "./LevelRow.tsx";

const AT_FIRST = 4;
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** A deleted level keeps its row, with Undo, so that a second tap on the bin finds no other level's there. */
export function DraftList() {
  const [showsAll, setShowsAll] = useState(false);
  const [removed, setRemoved] = useState<Draft[]>([]);
  const deleted = removed.filter(({ id }) => !drafts.value.some((other) => other.id === id));
  const all = newestFirst([...drafts.value, ...deleted]);
  if (!all.length) return null;
  const remove = (draft: Draft) => {
    setRemoved([...deleted, draft]);
    deleteDraft(draft);
  };
  return (
    <Section title="Your levels">
      <ul class="list" aria-live="polite" aria-relevant="additions">
        {all.slice(0, showsAll ? undefined : AT_FIRST).map((draft) => (
          <li key={draft.id}>
            {deleted.includes(draft) ? <Deleted draft={draft} /> : <Kept draft={draft} onDelete={remove} />}
          </li>
        ))}
      </ul>
      {!showsAll && all.length > AT_FIRST && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          Show all {all.length}
        </button>
      )}
    </Section>
  );
}

function Kept({ draft, onDelete }: { draft: Draft; onDelete(draft: Draft): void }) {
  const preview = usePreview(draft.text);
  const when = draft.id === work.value?.id ? "Open now" : WHEN.format(draft.saved);
  const about = preview ? `${factsOf(preview)}\n${when}` : when;
  return (
    <>
      <LevelRow preview={preview} name={draft.name} about={about} onClick={() => openDraft(draft)} />
      <IconButton icon="bin" label={`Delete ${draft.name}`} onClick={() => onDelete(draft)} />
    </>
  );
}

function Deleted({ draft }: { draft: Draft }) {
  return (
    <div class="deleted">
      <button
        type="button"
        class="button"
        aria-label={`Undo deleting ${draft.name}`}
        onClick={() => saveDraft(draft)}
      >
        Undo
      </button>
      <p>Deleted “{draft.name}”</p>
    </div>
  );
}
