// The example photos. A photo's name stands in a run, and in a link, where a sentence does.

import type { Each } from "../language/language";
import { fnv1a } from "../protocol/hash";

export const PHOTO_MODEL = "photo-en";

/** After this comes an example's id, or `NAME/SIZE.HASH` of the user's file. A link may lack the hash. */
const PHOTO = "photo:";

export interface ExamplePhoto {
  name: string;
  /** In the site. */
  path: string;
  /** What it shows. These are model-written. */
  shows: Each;
  credit: string;
}

const example = (id: string, en: string, zh: string, credit: string): ExamplePhoto => ({
  name: PHOTO + id,
  path: `photos/${id}.jpg`,
  shows: { en, zh },
  credit,
});

/** www/photos/README.md says where they are from. */
export const EXAMPLE_PHOTOS = [
  example("camera", "A man with a camera", "拿相机的男人", "Lav Varshney, CC0"),
  example(
    "astronaut",
    "An astronaut, taken for a man",
    "女宇航员，被当成男性",
    "NASA, public domain",
  ),
  example("cat", "A cat (a failure)", "猫（失败的例子）", "Stefan van der Walt, CC0"),
  example("coffee", "A cup (a failure)", "杯子（失败的例子）", "Rachel Michetti, CC0"),
] as const;

export const isPhoto = (text: string): boolean => text.startsWith(PHOTO);

export function examplePhoto(text: string): ExamplePhoto | undefined {
  return EXAMPLE_PHOTOS.find(({ name }) => name === text);
}

const CONTENTS = /\/\d+(\.[0-9a-f]{8})?$/;

/** Cameras give many photos one name, so the contents tell them apart. */
export const nameOfFile = (file: string, bytes: Uint8Array): string =>
  `${PHOTO}${file}/${bytes.length}.${fnv1a(bytes)}`;

export const fileNameOf = (photo: string): string =>
  photo.slice(PHOTO.length).replace(CONTENTS, "");

/** Whether a link that says `wanted` means the user's photo `own`. With a hash, the file may have any name. */
export function isSamePhoto(wanted: string, own: string): boolean {
  const [contents, hash] = (isPhoto(wanted) && CONTENTS.exec(wanted)) || [];
  if (!contents) return false;
  return hash ? own.endsWith(contents) : own.startsWith(`${wanted}.`);
}
