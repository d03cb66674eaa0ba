// The levels kept in this browser.
import { useState } from "preact/hooks";
import { openDraft, work } from "../level/work.ts";
import { type Draft, deleteDraft, drafts, saveDraft } from "../storage/drafts.ts";
import { IconButton, Section } from "../ui/controls.tsx";
import { say } from "../ui/toast.ts";

const AT_FIRST = 4;
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

function remove(draft: Draft): void {
  if (work.value?.id === draft.id) work.value = null;
  deleteDraft(draft);
  say(`“${draft.name}” is deleted.`, { label: "Undo", run: () => saveDraft(draft) });
}

export function DraftList() {
  const [showsAll, setShowsAll] = useState(false);
  const all = drafts.value;
  if (!all.length) return null;
  return (
    <Section title="Your levels">
      <ul class="list">
        {all.slice(0, showsAll ? undefined : AT_FIRST).map((draft) => (
          <li key={draft.id}>
            <button type="button" class="entry" onClick={() => openDraft(draft)}>
              <b>{draft.name}</b>
              <small>
                {draft.id === work.value?.id && "Open now · "}
                {WHEN.format(draft.saved)}
              </small>
            </button>
            <IconButton icon="bin" label={`Delete ${draft.name}`} onClick={() => remove(draft)} />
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
