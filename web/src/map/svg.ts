// The library's pictures as elements.

/** Parse a picture as XML. It holds no script, and the content security policy would stop one. */
export function parseSvg(source: string): Element {
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}
