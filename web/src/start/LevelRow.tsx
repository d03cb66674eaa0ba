// A level in a list: its picture, its name and a line about it.
import { useEffect, useState } from "preact/hooks";
import { python } from "../python/api.ts";
import type { Preview } from "../python/types.ts";
import { Icon } from "../ui/Icon.tsx";
import { FORMAT_NAMES, plural } from "../ui/words.ts";

const MAX_KEPT = 300;
const NO_LEVEL: Preview = { levels: 0, level: null };

const kept = new Map<string, Preview>();
/** Python gets one of these at a time, so that what the user asks for never waits behind a list. */
let queue = Promise.resolve();

export function usePreview(text: string): Preview | undefined {
  const [, setLoaded] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    queue = queue.then(async () => {
      if (isWanted && !kept.has(text)) kept.set(text, await python.preview(text).catch(() => NO_LEVEL));
      if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value ?? "");
      if (isWanted) setLoaded(text);
    });
    return () => {
      isWanted = false;
    };
  }, [text]);
  return kept.get(text);
}

/** Such as `HD · 40 hexes · 1 error`. */
export function factsOf({ levels, level }: Preview): string {
  if (!level) return levels > 1 ? plural(levels, "level") : "Cannot be read";
  const errors = level.errors ? ` · ${plural(level.errors, "error")}` : "";
  return `${FORMAT_NAMES[level.format]} · ${plural(level.hexes, "hex", "hexes")}${errors}`;
}

interface Props {
  preview: Preview | undefined;
  name: string;
  about: string;
  onClick(): void;
}

export function LevelRow({ preview, name, about, onClick }: Props) {
  return (
    <button type="button" class="entry" onClick={onClick}>
      <span class="thumbnail">
        {preview?.level ? (
          <img src={`data:image/svg+xml,${encodeURIComponent(preview.level.svg)}`} alt="" />
        ) : (
          <Icon name={!preview ? "hex" : preview.levels > 1 ? "folder" : "text"} />
        )}
      </span>
      <b>{name}</b>
      <small>{about}</small>
    </button>
  );
}
