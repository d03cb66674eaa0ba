// Whether this browser has what the page needs. index.html names the oldest versions that do.

export const isBrowserSupported =
  typeof WebAssembly === "object" &&
  typeof DecompressionStream === "function" &&
  typeof OffscreenCanvas === "function" &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("color", "color-mix(in srgb, red, blue)");
