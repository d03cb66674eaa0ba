// The second tab: a VCMI tree, JSON file or map, explained, checked and fixed.
import { useRef } from "preact/hooks";
import town from "../../../fixtures/vcmi/base/config/factions/harbour.json?raw";
import header from "../../../fixtures/vcmi/header.json?raw";
import slips from "../../../fixtures/vcmi/slips.txt?raw";
import { Fixes } from "../problems/Fixes.tsx";
import { foundIn, NO_PROBLEMS } from "../problems/found.ts";
import { Excerpt, ProblemList, Verdict } from "../problems/ProblemList.tsx";
import { type EditorHandle, TextEditor } from "../problems/TextEditor.tsx";
import { python } from "../python/api.ts";
import type { Conditions, Problem } from "../python/types.ts";
import { fromBase64, saveFile } from "../storage/files.ts";
import { copy } from "../ui/clipboard.tsx";
import { Callout, FileButton, IconButton, Section } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Waiting } from "../ui/Notices.tsx";
import { sayError } from "../ui/toast.ts";
import { BinaryFile } from "./BinaryFile.tsx";
import {
  conditions,
  EMPTY,
  explained,
  isEmpty,
  openConditionsFile,
  openConditionsText,
} from "./conditions.ts";

const EXAMPLES: Record<string, Conditions> = {
  Mistakes: { name: "slips.json", text: slips },
  Victory: { name: "header.json", text: header },
  Buildings: { name: "harbour.json", text: town },
};
const MEANINGS = {
  error: "The engine will crash on this, or refuse it.",
  warning: "It loads, but something is lost or changed, or the game is over at once.",
  fine: "The engine will read this as it is written.",
};

const MAX_NAMES_SHOWN = 8;

function gapOf(names: string[]): string | undefined {
  if (!names.length) return undefined;
  const more = names.length > MAX_NAMES_SHOWN ? `, and ${names.length - MAX_NAMES_SHOWN} more` : "";
  return `These names could not be checked without the rest of the mod: ${names.slice(0, MAX_NAMES_SHOWN).join(", ")}${more}.`;
}

export function VcmiView() {
  const editor = useRef<EditorHandle>(null);
  const input = conditions.current.value;
  const result = explained.value;
  const found = foundIn(result);
  const current = result?.input === input ? found : undefined;
  const fixOne = async (index: number) => {
    const { fixed } = await python.fixConditions(input, true, index);
    if (conditions.current.value === input) conditions.push(fixed);
  };
  const links = (problem: Problem, index: number) => (
    <>
      {"text" in input && problem.line !== null ? (
        <button type="button" class="link" onClick={() => editor.current?.reveal(problem)}>
          <Icon name="text" />
          Line {problem.line}
        </button>
      ) : (
        <Excerpt problem={problem} />
      )}
      {problem.isFixable && (
        <button type="button" class="link" disabled={!current} onClick={() => fixOne(index).catch(sayError)}>
          <Icon name="wand" />
          Fix
        </button>
      )}
    </>
  );

  return (
    <div class="scroller">
      <div class="vcmi">
        <Section title={input.name === EMPTY.name ? "VCMI conditions" : input.name}>
          <Toolbar input={input} />
          {"text" in input ? (
            <TextEditor
              label="Conditions"
              placeholder="Paste a condition tree or a JSON file here, or open a map or campaign."
              text={input.text}
              problems={current?.listed ?? NO_PROBLEMS}
              handle={editor}
              onType={(text) => conditions.push({ ...(text.trim() ? input : EMPTY), text }, { typed: true })}
              onReplace={openConditionsText}
            />
          ) : (
            <BinaryFile input={input} />
          )}
          <div class="row">
            <span class="hint">Examples:</span>
            {Object.entries(EXAMPLES).map(([name, example]) => (
              <button key={name} type="button" class="link" onClick={() => conditions.push(example)}>
                {name}
              </button>
            ))}
          </div>
        </Section>
        {isEmpty(input) ? (
          <p class="waiting">
            VCMI writes victory conditions and building requirements as trees of allOf, anyOf and noneOf. This
            says in English what they mean, and what the engine will get wrong.
          </p>
        ) : result ? (
          <div>
            <div class="stack">
              {found && !result.isRead && !found.counts.error ? (
                <Callout severity="note">Nothing in this file was checked.</Callout>
              ) : (
                <Verdict problems={result.problems} meanings={MEANINGS} gap={gapOf(result.unchecked)} />
              )}
              <Fixes history={conditions} problems={current} fix={python.fixConditions} />
              {found && <ProblemList label="Problems" problems={found} links={links} />}
            </div>
            <Section title="What it means">
              <Explanation text={result.explanation || "No tree could be read from this."} />
            </Section>
          </div>
        ) : (
          <Waiting />
        )}
      </div>
    </div>
  );
}

/** Each line is a paragraph, so that it keeps its indent when it wraps. */
function Explanation({ text }: { text: string }) {
  return (
    <div class="explanation">
      {text
        .trimEnd()
        .split("\n")
        .map((line, index) => (
          <p
            key={index}
            class={line.trimStart().startsWith("- ") ? "item" : undefined}
            style={{ marginLeft: `${line.search(/\S|$/) / 3}em` }}
          >{`${line}\n`}</p>
        ))}
    </div>
  );
}

function Toolbar({ input }: { input: Conditions }) {
  const save = () => saveFile(input.name, "text" in input ? input.text : fromBase64(input.base64));
  const hasNothing = isEmpty(input);
  return (
    <div class="spread">
      <FileButton icon="folder" onFile={openConditionsFile}>
        Open
      </FileButton>
      <div class="toolbar">
        <IconButton icon="undo" label="Undo" disabled={!conditions.canUndo.value} onClick={conditions.undo} />
        <IconButton icon="redo" label="Redo" disabled={!conditions.canRedo.value} onClick={conditions.redo} />
        {"text" in input && (
          <IconButton
            icon="copy"
            label="Copy"
            disabled={hasNothing}
            onClick={() => copy(input.text, "The text is copied.")}
          />
        )}
        <IconButton icon="save" label="Save" disabled={hasNothing} onClick={save} />
        <IconButton icon="bin" label="Clear" disabled={hasNothing} onClick={() => conditions.push(EMPTY)} />
      </div>
    </div>
  );
}
