// What the page does with a photo's file before the browser decodes it, where browsers differ.

import { imageDimensionsFromData } from "image-dimensions";
import { FaultError } from "../../protocol/faults";

/** The command line has the same limit. */
const MAX_MEGAPIXELS = 200;
const ORIENTATION_TAG = 0x0112;

type Bytes = Uint8Array<ArrayBuffer>;

const viewOf = (bytes: Bytes): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const holds = (bytes: Bytes, at: number, text: string): boolean =>
  String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;

/**
 * Whether a JPEG has its end marker. Segments are skipped whole, since one may hold a small preview
 * with an end of its own. A phone may put more after the end, such as a film.
 */
function isWholeJpeg(bytes: Bytes): boolean {
  for (let at = bytes.indexOf(0xff); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const [marker = 0, high = 0, low = 0] = bytes.subarray(at + 1, at + 4);
    if (marker === 0xd9) return true;
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd8);
    if (hasLength) at += 1 + 256 * high + low;
  }
  return false;
}

/** The TIFF structure in a WebP's `EXIF` chunk. Some writers put JPEG's prefix before it. */
function exifOfWebp(bytes: Bytes): Bytes | undefined {
  for (let at = 12; at + 8 <= bytes.length; ) {
    const size = viewOf(bytes).getUint32(at + 4, true);
    const chunk = bytes.subarray(at + 8, at + 8 + size);
    if (holds(bytes, at, "EXIF")) return chunk.subarray(holds(chunk, 0, "Exif") ? 6 : 0);
    at += 8 + size + (size % 2);
  }
  return undefined;
}

/** Gives the orientation, and writes "upright" in its place. */
function takeOrientation(exif: Bytes): number {
  const [view, little] = [viewOf(exif), holds(exif, 0, "II")];
  const table = exif.length >= 8 ? view.getUint32(4, little) : exif.length;
  const count = table + 2 <= exif.length ? view.getUint16(table, little) : 0;
  for (let at = table + 2; at + 12 <= Math.min(exif.length, table + 2 + 12 * count); at += 12) {
    if (view.getUint16(at, little) !== ORIENTATION_TAG) continue;
    const orientation = view.getUint16(at + 8, little);
    view.setUint16(at + 8, 1, little);
    return orientation;
  }
  return 1;
}

/**
 * Refuses a file with too many pixels, and a JPEG that is cut short. Chromium ignores a WebP's
 * orientation, so that is taken out of the file for the page to apply. No browser then applies it twice.
 */
export function prepare(bytes: Bytes): { file: Blob; orientation: number } {
  const { width = 0, height = 0, type } = imageDimensionsFromData(bytes) ?? {};
  if (width * height > MAX_MEGAPIXELS * 1e6)
    throw new FaultError({ code: "too_many_pixels", width, height, megapixels: MAX_MEGAPIXELS });
  if (holds(bytes, 0, "\xff\xd8\xff") && !isWholeJpeg(bytes))
    throw new FaultError({ code: "picture_cut_short" });
  if (type !== "webp") return { file: new Blob([bytes]), orientation: 1 };
  const copy = bytes.slice();
  const exif = exifOfWebp(copy);
  const orientation = exif ? takeOrientation(exif) : 1;
  return { file: new Blob([copy]), orientation };
}
