// Model files: the site's, fetched once and with their progress, and the user's own.

import { type ReadonlySignal, signal } from "@preact/signals";
import type { ModelInfo } from "../protocol/engine";
import { type AnyFault, FaultError, faultOf } from "../protocol/faults";
import { PHOTO_MODEL } from "../sources/photo/names";
import { assetUrl, type SiteModel, siteModel } from "./catalogue";
import { LoadError, MissingFile } from "./errors";
import type { Platform } from "./platform";

type UseListener = (url: string, bytes?: Uint8Array<ArrayBuffer>) => void;

export interface OwnModel {
  info: ModelInfo;
  read(): Promise<Uint8Array>;
}

export interface ModelFiles {
  /** The models that the user brought or trained, by name. */
  ownModels: ReadonlySignal<Readonly<Record<string, ModelInfo>>>;
  /** Bytes received so far, for each model that is on its way. */
  downloading: ReadonlySignal<Readonly<Record<string, number>>>;
  bytesOf(name: string): Promise<Uint8Array>;
  /** Replaces all the user's models. A name keeps its bytes while it keeps its `info`. */
  setOwn(models: ReadonlyMap<string, OwnModel>): void;
  /** The next request for this model goes to the server, past the browser's cache. */
  forget(name: string): void;
  /** Reports files of the site that have been fetched, so that they can be kept for offline use. */
  used(urls: string[]): void;
  onUse(listener: UseListener): void;
}

export function createModelFiles(platform: Platform): ModelFiles {
  const ownModels = signal<Readonly<Record<string, ModelInfo>>>({});
  const downloading = signal<Readonly<Record<string, number>>>({});
  const files = new Map<string, Promise<Uint8Array>>();
  const distrusted = new Set<string>();
  let own: ReadonlyMap<string, OwnModel> = new Map();
  let listener: UseListener | undefined;

  function forget(name: string): void {
    if (siteModel(name)) files.delete(name);
    distrusted.add(name);
  }

  async function download(model: SiteModel): Promise<Uint8Array> {
    let received = 0;
    const count = (bytes: number): void => {
      received += bytes;
      downloading.value = { ...downloading.peek(), [model.name]: received };
    };
    try {
      count(0);
      const cache = distrusted.has(model.name) ? "reload" : "default";
      const response = await platform.fetch(assetUrl(model.url), { cache });
      if (!response.ok || !response.body)
        throw new FaultError({ code: "server_status", status: response.status });
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, output) {
          count(chunk.length);
          output.enqueue(chunk);
        },
      });
      const bytes = new Uint8Array(
        await new Response(response.body.pipeThrough(counter)).arrayBuffer(),
      );
      listener?.(model.url, bytes);
      return bytes;
    } catch (error) {
      forget(model.name);
      const cause: AnyFault =
        error instanceof TypeError ? { code: "connection_failed" } : faultOf(error);
      throw new LoadError({ code: "model_not_downloaded", model: model.name, cause });
    } finally {
      const { [model.name]: _, ...others } = downloading.peek();
      downloading.value = others;
    }
  }

  return {
    ownModels,
    downloading,
    forget,
    bytesOf(name) {
      const model = siteModel(name);
      if (!model && name === PHOTO_MODEL)
        return Promise.reject(new LoadError({ code: "no_photo_model" }));
      const read = model ? () => download(model) : own.get(name)?.read;
      if (read && !files.has(name)) files.set(name, read());
      return (
        files.get(name) ?? Promise.reject(new MissingFile({ code: "no_such_model", model: name }))
      );
    },
    setOwn(models) {
      const names = [...own.keys(), ...models.keys()];
      const changed = names.filter((name) => own.get(name)?.info !== models.get(name)?.info);
      own = models;
      if (changed.length === 0) return;
      for (const name of changed) files.delete(name);
      ownModels.value = Object.fromEntries([...models].map(([name, { info }]) => [name, info]));
    },
    used(urls) {
      for (const url of urls) listener?.(url);
    },
    onUse(listen) {
      listener = listen;
    },
  };
}
