// Reading the user's files, saving new ones, and bytes as text.

/** The library's limit for a code. JSON may be longer. */
export const MAX_CODE_BYTES = 4 * 2 ** 20;
/** The library's limit for any document. A larger file is refused before it is read into memory. */
const MAX_BYTES = 64 * 2 ** 20;
const PNG_SCALE = 1.5;
const MAX_PNG_SIDE = 4096;

export async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is larger than 64 MiB, so it was not opened.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** The bytes as text if they are plain UTF-8, with any byte order mark. Anything else is left to the library to decode. */
export function plainText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0)
      ? undefined
      : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function toBase64(bytes: Uint8Array | Uint8ClampedArray): string {
  const CHUNK = 8192; // A function takes only so many arguments.
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function saveFile(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function svgToPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}
