import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exifOf, webpWithExif } from "../../../../tests/unit/pictures";
import { faultOf } from "../../protocol/faults";
import { prepare } from "./file";

const JPEG = readFileSync("www/photos/cat.jpg");
const prepared = (...parts) => prepare(new Uint8Array(Buffer.concat(parts)));

function refusal(...parts) {
  try {
    prepared(...parts);
  } catch (error) {
    return faultOf(error).code;
  }
}

test("a JPEG that is cut anywhere is refused, though its preview has an end", () => {
  const preview = Buffer.from("ffe10008ffd80000ffd9", "hex");
  const whole = Buffer.concat([JPEG.subarray(0, 2), preview, JPEG.subarray(2)]);
  expect(refusal(whole)).toBeUndefined();
  for (const length of [3, 12, 200, whole.length >> 1, whole.length - 2, whole.length - 1])
    expect(refusal(whole.subarray(0, length)), `${length}`).toBe("picture_cut_short");
});

test("a JPEG may have a film after its end", () => {
  expect(refusal(JPEG, Buffer.from("\0\0\0\x18ftypmp42"))).toBeUndefined();
});

test("the pixels are counted in the header", () => {
  const png = (width, height) => {
    const bytes = readFileSync("tests/golden/photo/scene.png");
    bytes.writeUInt32BE(width, 16);
    bytes.writeUInt32BE(height, 20);
    return bytes;
  };
  expect(refusal(png(20_000, 10_000))).toBeUndefined();
  expect(refusal(png(20_000, 10_001))).toBe("too_many_pixels");
});

test.each([
  ["big-endian", exifOf],
  [
    "little-endian, after a prefix",
    (value) => `45786966000049492a0008000000010012010300010000000${value}00000000000000`,
  ],
])("a WebP's orientation is taken out of a copy of the file: %s", async (_, exif) => {
  const bytes = new Uint8Array(webpWithExif(exif(6)));
  const { file, orientation } = prepare(bytes);
  expect(orientation).toBe(6);
  expect(Buffer.from(await file.arrayBuffer())).toEqual(webpWithExif(exif(1)));
  expect(Buffer.from(bytes)).toEqual(webpWithExif(exif(6)));
});

test.each(["", "4d4d", "4d4d002affffffff", "4d4d002a00000008ffff0112"])(
  "a WebP with the damaged EXIF %j stays as it is",
  (exif) => expect(prepared(webpWithExif(exif)).orientation).toBe(1),
);
