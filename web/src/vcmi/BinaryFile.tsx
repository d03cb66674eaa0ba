// A map or another file that is not shown as text.
import type { Conditions } from "../python/types.ts";
import { Select } from "../ui/controls.tsx";
import { conditions, isTooLargeToKeep } from "./conditions.ts";

/** Heroes III's files do not say in which encoding their texts are. */
const HAS_HEROES_TEXTS = /\.(h3m|tut|h3c|vcmp)$/i;
const ENCODINGS = {
  cp1252: "English, western European",
  cp1250: "Polish, Czech, Hungarian",
  cp1251: "Russian, Ukrainian, Bulgarian",
  gbk: "Chinese",
  cp1253: "Greek",
  cp932: "Japanese",
  cp949: "Korean",
  cp1257: "Latvian, Lithuanian",
  cp1254: "Turkish",
  "utf-8": "Unicode (UTF-8)",
};

export function BinaryFile({ input }: { input: Extract<Conditions, { base64: string }> }) {
  return (
    <div class="file-card stack">
      <p class="hint">
        This file is not shown as text.
        {isTooLargeToKeep(input) && " It is too large to be kept when the page is closed."}
      </p>
      {HAS_HEROES_TEXTS.test(input.name) && (
        <Select
          label="Language of its texts"
          options={Object.keys(ENCODINGS)}
          names={ENCODINGS}
          value={input.encoding ?? "cp1252"}
          onChange={(encoding) => conditions.push({ ...input, encoding })}
        />
      )}
    </div>
  );
}
