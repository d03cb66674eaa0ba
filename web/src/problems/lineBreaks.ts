// A text area holds every line break as "\n". These keep a text's own line breaks through an edit.

export function asShown(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** The text with the change that turned `asShown(text)` into `typed`. New lines break as its first one does. */
export function withTyping(text: string, typed: string): string {
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const widthAt = (index: number) => (text.startsWith("\r\n", index) ? 2 : 1);
  const isSame = (at: number, typedAt: number) => asShown(text.charAt(at)) === typed[typedAt];
  if (!text.includes("\r")) return typed;

  let [start, typedStart] = [0, 0];
  while (start < text.length && isSame(start, typedStart)) {
    start += widthAt(start);
    typedStart++;
  }
  let [end, typedEnd] = [text.length, typed.length];
  while (end > start && typedEnd > typedStart && isSame(end - 1, typedEnd - 1)) {
    end -= end >= 2 ? widthAt(end - 2) : 1;
    typedEnd--;
  }
  return (
    text.slice(0, start) + typed.slice(typedStart, typedEnd).replaceAll("\n", lineBreak) + text.slice(end)
  );
}
