// A long code in parts that each fit one chat message.
import { useState } from "preact/hooks";
import { python } from "../python/api.ts";
import { copy } from "../ui/clipboard.tsx";
import { Button, Select } from "../ui/controls.tsx";
import { useAnswer } from "../ui/useAnswer.ts";

const LIMITS: Record<string, string> = {
  2000: "2,000 characters (Discord)",
  4096: "4,096 characters (Telegram)",
};
export const SHORTEST_MESSAGE = 2000;

export function ChatParts({ code }: { code: string }) {
  const [limit, setLimit] = useState(String(SHORTEST_MESSAGE));
  const [copied, setCopied] = useState<string[]>([]);
  const isLong = code.length > SHORTEST_MESSAGE;
  const { value: parts = [], error } = useAnswer(
    () => (isLong ? python.split(code, Number(limit)) : undefined),
    [code, limit],
  );
  if (!isLong) return <p class="hint">The code itself is short enough for one chat message.</p>;

  const copyPart = (part: string, index: number) => {
    copy(part, `Part ${index + 1} of ${parts.length} is copied.`);
    setCopied([...copied, part]);
  };
  return (
    <>
      <Select
        label="Or copy the code in parts for chat, of up to"
        options={Object.keys(LIMITS)}
        names={LIMITS}
        value={limit}
        onChange={setLimit}
      />
      <div class="row">
        {parts.map((part, index) => (
          <Button
            key={part}
            icon={copied.includes(part) ? "done" : "copy"}
            onClick={() => copyPart(part, index)}
          >
            Part {index + 1}
          </Button>
        ))}
      </div>
      <p class="hint">{error ?? "Whoever gets them pastes them into this page, in any order."}</p>
    </>
  );
}
