// A photo as a source.

import type { Kind } from "../kind";
import { EXAMPLE_PHOTOS, examplePhoto, fileNameOf } from "./names";
import { pixelsOf } from "./pixels";

export const PHOTO: Kind = {
  isTyped: false,
  title(t, name) {
    const example = examplePhoto(name);
    return example ? t(example.shows) : fileNameOf(name);
  },
  cited(t, name) {
    const example = examplePhoto(name);
    return example ? `${t("Photo")} (${example.credit})` : fileNameOf(name);
  },
  suited: (_, name) => name || EXAMPLE_PHOTOS[0].name,
  ownFiles: (name) => (examplePhoto(name) ? [] : [fileNameOf(name)]),
  storedName: ({ photos }, name) => photos.ownNameOf(name),
  async load({ photos }, name, source) {
    if (source.kind !== "photo") return undefined;
    const picture = await photos.get(name);
    return { sent: { photo: pixelsOf(picture, source.pixels) }, shown: { picture } };
  },
};
