// Small picture files with an orientation.

/** 32 × 16 pixels, lossless. The left half is red with a green corner at its top left, and the rest is blue. */
const PIXELS = "2f1fc0030017201048da1f7a8df9171014f93fdafc075f0a0402844993560d44f43fb400beba01";

function chunk(name, contents) {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(contents.length);
  return Buffer.concat([Buffer.from(name), size, contents, Buffer.alloc(contents.length % 2)]);
}

/** Big-endian EXIF with only an orientation, in hexadecimal. */
export const exifOf = (orientation) =>
  `4d4d002a0000000800010112000300000001000${orientation}000000000000`;

export function webpWithExif(exif) {
  const chunks = Object.entries({ VP8X: "080000001f00000f0000", VP8L: PIXELS, EXIF: exif }).map(
    ([name, hex]) => chunk(name, Buffer.from(hex, "hex")),
  );
  return chunk("RIFF", Buffer.concat([Buffer.from("WEBP"), ...chunks]));
}
