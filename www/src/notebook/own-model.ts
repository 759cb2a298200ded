// From the files that the kernel sent to a model that the engines know.

import { FILE } from "../address/params";
import { TRAINER } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import { Stopped } from "../engine/errors";
import { WorkerClient } from "../engine/worker";
import type { OwnFiles } from "./channel";
import type { Inbox } from "./inbox";
import type { ClosablePlatform } from "./platform";
import type { ConverterApi } from "./worker";

/** Seconds of silence after which a conversion is given up. */
const TIMEOUT = 180;

/** WebAssembly never gives memory back, so a conversion has a worker of its own, which then ends. */
async function convert(
  platform: ClosablePlatform,
  ...inputs: Parameters<ConverterApi["convert"]>
): Promise<Uint8Array> {
  const converter = new WorkerClient<ConverterApi>({
    platform,
    files: TRAINER,
    reload: false,
    failure: (cause) => new Stopped({ code: "engine_stopped", cause }),
    onStarted() {},
  });
  try {
    return await converter.call((api) => api.convert(...inputs), { timeout: TIMEOUT });
  } finally {
    platform.close();
  }
}

/** Gives the model's name in `engines`. */
export async function addOwnModel(
  { name, files, conversion }: OwnFiles,
  inbox: Inbox,
  engines: Engines,
  forConversion: ClosablePlatform,
): Promise<string> {
  const contents = await Promise.all(
    files.map(async (file) => new Uint8Array(await (await inbox.get(file)).arrayBuffer())),
  );
  const bytes = conversion
    ? await convert(forConversion, files, contents, { name, ...conversion })
    : (contents[0] as Uint8Array);
  const info = await engines.withEngine("cpu", (client) => client.check(bytes));
  engines.models.setOwn(new Map([[FILE + name, { info, read: async () => bytes }]]));
  return FILE + name;
}
