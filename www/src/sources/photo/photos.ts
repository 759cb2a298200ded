// Photos, by name: the examples, fetched once, and the user's own, which the page's album gives.

import { signal } from "@preact/signals";
import { examplePhoto, fileNameOf, isSamePhoto } from "./names";
import { assetUrl, LATER } from "../../engine/catalogue";
import type { ModelFiles } from "../../engine/downloads";
import { LoadError, MissingPhoto } from "../../engine/errors";
import { decode, type Photo } from "./pixels";
import type { Platform } from "../../engine/platform";

export interface Photos {
  get(name: string): Promise<Photo>;
  /** The name of the user's photo that a link means, if the page has it. This reads a signal. */
  ownNameOf(name: string): string | undefined;
  /** Replaces all the user's photos. Each name has the function that reads its photo. */
  setOwn(photos: ReadonlyMap<string, () => Promise<Photo>>): void;
}

export function exampleUrl(path: string): string {
  return LATER.find(({ url }) => url.startsWith(path))?.url ?? path;
}

export function createPhotos(platform: Platform, { used }: ModelFiles): Photos {
  const photos = new Map<string, Photo>();
  const own = signal<ReadonlyMap<string, () => Promise<Photo>>>(new Map());

  const ownNameOf = (name: string): string | undefined =>
    [...own.value.keys()].find((each) => isSamePhoto(name, each));

  async function fetched(name: string): Promise<Photo> {
    const example = examplePhoto(name);
    if (!example) throw new MissingPhoto({ code: "no_such_photo", file: fileNameOf(name) });
    const url = exampleUrl(example.path);
    try {
      const photo = await decode(await (await platform.fetch(assetUrl(url), {})).blob());
      photos.set(name, photo);
      used([url]);
      return photo;
    } catch {
      throw new LoadError({ code: "photo_not_downloaded" });
    }
  }

  return {
    ownNameOf,
    async get(name) {
      const read = own.peek().get(ownNameOf(name) ?? "");
      return read ? read() : (photos.get(name) ?? fetched(name));
    },
    setOwn(photos) {
      own.value = photos;
    },
  };
}
