// Photos, by name: the examples, fetched once, and the user's own, which stay in this window's memory.

import { examplePhoto, fileNameOf, nameOfFile } from "../examples/photos";
import { FaultError } from "../protocol/faults";
import { assetUrl, LATER } from "./catalogue";
import type { ModelFiles } from "./downloads";
import { LoadError, MissingPhoto } from "./errors";
import type { Platform } from "./platform";

/** The side of the square that the model reads, and the longest side of what is shown. */
const [READ, SHOWN] = [224, 720];

export interface Photo {
  /** Red, green and blue, line by line. */
  pixels: Uint8Array;
  picture: HTMLCanvasElement;
}

export interface Photos {
  get(name: string): Promise<Photo>;
  /** Gives the photo's name. */
  add(file: File): Promise<string>;
}

/** What is transparent becomes white. */
function scaled(
  source: CanvasImageSource,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context;
}

/** The browser turns a photo upright. It is then squeezed to a square, as the training photos were. */
async function decode(file: Blob): Promise<Photo> {
  const whole = await createImageBitmap(file).catch(() => {
    throw new FaultError({ code: "not_a_picture" });
  });
  const scale = Math.min(1, SHOWN / Math.max(whole.width, whole.height));
  const side = (length: number): number =>
    Math.max(Math.min(length, READ), Math.round(scale * length));
  const { canvas: picture } = scaled(whole, side(whole.width), side(whole.height));
  whole.close();
  const { data } = scaled(picture, READ, READ).getImageData(0, 0, READ, READ);
  return { picture, pixels: new Uint8Array(data.filter((_, at) => at % 4 < 3)) };
}

export function exampleUrl(path: string): string {
  return LATER.find(({ url }) => url.startsWith(path))?.url ?? path;
}

export function createPhotos(platform: Platform, { used }: ModelFiles): Photos {
  const photos = new Map<string, Photo>();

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
    get: async (name) => photos.get(name) ?? fetched(name),
    async add(file) {
      photos.set(nameOfFile(file), await decode(file));
      return nameOfFile(file);
    },
  };
}
