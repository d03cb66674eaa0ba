// The library's names and numbers as words on the screen.
import type { Format, Problems } from "../python/types.ts";

export const FORMAT_NAMES: Record<Format, string> = { classic: "Classic", legacy: "Legacy", hd: "HD" };
export const FORMATS = Object.entries(FORMAT_NAMES).map(([value, label]) => ({
  value: value as Format,
  label,
}));

/** `strong_tower` becomes `Strong tower`. */
export function label(name: string): string {
  return sentence(name.replaceAll("_", " "));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function total({ counts }: Problems): number {
  return counts.error + counts.warning + counts.note;
}

/** Such as `1 error, 2 notes`. */
export function tally({ counts }: Problems): string {
  const parts = Object.entries(counts).flatMap(([severity, count]) =>
    count ? [plural(count, severity)] : [],
  );
  return parts.join(", ") || "No problems";
}
