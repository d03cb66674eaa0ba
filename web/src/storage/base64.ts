// Bytes as text.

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
