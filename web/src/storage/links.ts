// A level as a link: `#level=VERSION.DATA`. Browsers do not send the fragment to the host.
// In version 1, DATA is the code in UTF-8, compressed as a zlib stream (which has a checksum), in base64url.
import { fromBase64, MAX_CODE_BYTES, toBase64 } from "./files.ts";

const VERSION = 1;

export async function linkTo(code: string): Promise<string> {
  const packed = new Blob([code]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#level=${VERSION}.${data}`;
}

/** A text such as a chat message in pieces: at even places what lies between links, and at odd ones the links. */
export function splitAtLinks(text: string): string[] {
  return text.includes("#level=") ? text.split(/((?<!\S)\S*#level=\S*)/) : [text];
}

/** The code in a link, or in its fragment. Throws an error with a message for the user. */
export async function codeIn(link: string): Promise<string> {
  const [, version, data = ""] = /#level=(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(version) > VERSION) {
    throw new Error(
      "This link comes from a newer version of the page. Go online, update, and open it again.",
    );
  }
  let size = 0; // A short link could unpack to gigabytes.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_CODE_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    return await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch {
    throw new Error(
      size > MAX_CODE_BYTES
        ? "This link holds more than 4 MiB, which is too much for a level."
        : "This link is damaged or cut short. Ask for it again, or for the code itself.",
    );
  }
}
