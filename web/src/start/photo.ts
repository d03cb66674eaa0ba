// A photo as the plain pixels that the library traces.
import type { Pixels } from "../python/types.ts";
import { toBase64 } from "../storage/files.ts";

/** As much as the library keeps of a picture file. */
const MAX_SIDE = 640;

/** Decode a picture, turn it as its EXIF data says, and shrink it. */
export async function pixelsOf(file: File): Promise<Pixels> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("This browser cannot shrink pictures.");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  image.close();
  return { width, height, base64: toBase64(context.getImageData(0, 0, width, height).data) };
}
