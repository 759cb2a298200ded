// Photos, by name: the examples, fetched once, and the user's own, which the album gives.

import { signal } from "@preact/signals";
import { MissingSource, SourceError } from "../../protocol/faults";
import { examplePhoto, fileNameOf, isSamePhoto } from "./names";
import { decode, type Photo } from "./pixels";

export interface Photos {
  get(name: string): Promise<Photo>;
  /** The name of the user's photo that a link means, if the page has it. This reads a signal. */
  ownNameOf(name: string): string | undefined;
  /** Replaces all the user's photos. Each name has the function that reads its photo. */
  setOwn(photos: ReadonlyMap<string, () => Promise<Photo>>): void;
}

export function createPhotos(fetchFile: (path: string) => Promise<Blob>): Photos {
  const photos = new Map<string, Photo>();
  const own = signal<ReadonlyMap<string, () => Promise<Photo>>>(new Map());

  const ownNameOf = (name: string): string | undefined =>
    [...own.value.keys()].find((each) => isSamePhoto(name, each));

  async function fetched(name: string): Promise<Photo> {
    const example = examplePhoto(name);
    if (!example) throw new MissingSource({ code: "no_such_photo", file: fileNameOf(name) });
    try {
      const photo = await decode(await fetchFile(example.path));
      photos.set(name, photo);
      return photo;
    } catch {
      throw new SourceError({ code: "photo_not_downloaded" });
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
