// The ways out: the code in any format, on the clipboard, as a link, or as a file.
import { useState } from "preact/hooks";
import { match, moment } from "../level/match.ts";
import { open } from "../level/opening.ts";
import { draft } from "../level/work.ts";
import { ProblemList } from "../problems/ProblemList.tsx";
import { python } from "../python/api.ts";
import type { Export, Format } from "../python/types.ts";
import { saveFile, svgToPng } from "../storage/files.ts";
import { linkTo } from "../storage/links.ts";
import { copy } from "../ui/clipboard.tsx";
import { Button, Callout, Choice, Section } from "../ui/controls.tsx";
import { sayError } from "../ui/toast.ts";
import { useAnswer } from "../ui/useAnswer.ts";
import { FORMAT_NAMES, FORMATS, plural, total } from "../ui/words.ts";
import { ChatParts, SHORTEST_MESSAGE } from "./ChatParts.tsx";

const ORIGINAL = "In Antiyoy, open the level editor and press Import. It reads the code from the clipboard.";
const HOW_TO_IMPORT: Record<Format, string> = {
  classic: ORIGINAL,
  legacy: `${ORIGINAL} Legacy is the format of its old versions.`,
  hd: "In Antiyoy HD, open the editor and press its import button. It reads the code from the clipboard. Replays have an import button of their own.",
};

export function SharePanel({ text, own }: { text: string; own: Format }) {
  const [format, setFormat] = useState(own);
  const { value: result, error } = useAnswer(async () => {
    const exported = await python.export(text, format);
    return { ...exported, link: await linkTo(exported.code) };
  }, [text, format]);

  return (
    <>
      <Section title="Play it in the game">
        <Choice label="Format" look="segments" options={FORMATS} value={format} onChange={setFormat} />
        {moment.value && (
          <Callout severity="note">
            {moment.value.code === match.value?.code
              ? "This is the whole match."
              : `This is the position after event ${moment.value.index}.`}
          </Callout>
        )}
        {error && <Callout severity="error">{error}</Callout>}
        {result && result.errors > 0 && (
          <Callout severity="error">
            This code has {plural(result.errors, "error")}, so the game will not play it.
          </Callout>
        )}
        <Button
          icon="copy"
          isPrimary
          disabled={!result}
          onClick={() => result && copy(result.code, "The code is copied.")}
        >
          Copy the code
        </Button>
        <p class="hint">{HOW_TO_IMPORT[format]}</p>
      </Section>
      {result && format !== own && <Conversion result={result} format={format} />}
      <Section title="Send it">
        <Button
          icon="link"
          disabled={!result}
          onClick={() => result && copy(result.link, "The link is copied.")}
        >
          Copy a link
        </Button>
        {result && result.link.length > SHORTEST_MESSAGE ? (
          <Callout severity="warning">
            This link has {plural(result.link.length, "character")}, and some chats cut it after{" "}
            {SHORTEST_MESSAGE.toLocaleString("en")}. Send the parts below, or a file.
          </Callout>
        ) : (
          <p class="hint">The link holds the whole level. Nothing is uploaded.</p>
        )}
        {result && <ChatParts key={result.code} code={result.code} />}
      </Section>
      <Section title="Save it">
        <div class="tiles">
          {Object.entries(FILES).map(([kind, [suffix, contentOf]]) => (
            <Button
              key={kind}
              icon="save"
              disabled={!result}
              onClick={() => result && save(suffix, contentOf(result.code))}
            >
              {kind}
            </Button>
          ))}
        </div>
      </Section>
    </>
  );
}

function Conversion({ result, format }: { result: Export; format: Format }) {
  const name = FORMAT_NAMES[format];
  return (
    <Section title={total(result.losses) ? `Lost or changed in ${name}` : `Nothing is lost in ${name}`}>
      <ProblemList label="Losses" problems={result.losses} />
      <Button onClick={() => open(result.code, `${draft.value?.name} (${name})`)}>
        Edit a copy as {name}
      </Button>
    </Section>
  );
}

const FILES: Record<string, [suffix: string, (code: string) => Promise<BlobPart>]> = {
  Code: ["txt", async (code) => code],
  JSON: ["json", (code) => python.saveAs(code, "json")],
  SVG: ["svg", (code) => python.saveAs(code, "svg")],
  PNG: ["png", (code) => python.saveAs(code, "svg").then(svgToPng)],
};

function save(suffix: string, content: Promise<BlobPart>): void {
  content.then((ready) => saveFile(`${draft.value?.name ?? "level"}.${suffix}`, ready), sayError);
}
