import { signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakePage, fakeStorage } from "../../../tests/unit/fakes";
import { LoadError } from "../engine/errors";
import { createKeeper } from "../state/keeper";
import { createLibrary } from "./library";

/** The fake engine's fingerprint is `print-` and a file's first byte. */
async function storedAs(format) {
  const storage = fakeStorage();
  const { modelList, modelBytes, runs } = storage.tables;
  const info = { fingerprint: "print-5", stale: true };
  await modelList.put("print-5/m", { unrolled_own_model: format, name: "m", info, added: 1 });
  await modelBytes.put("print-5/m", Uint8Array.of(5));
  const opened = [{ name: "r", bytes: Uint8Array.of(6), info }];
  await runs.put(2, { unrolled_run: format + 1, id: 2, settings: {}, losses: [], opened });
  return storage;
}

async function described(storage) {
  const { page, world } = fakePage("#tab=slides", storage);
  await page.work.library.restored;
  return { models: page.engines.models.ownModels.value, workers: world.workers.length };
}

test("the engine describes an older release's files and those of its runs again, once", async () => {
  const storage = await storedAs(1);
  const { models } = await described(storage);
  expect(
    Object.entries(models).map(([name, info]) => [name, info.fingerprint, info.stale]),
  ).toEqual([
    ["file:r", "print-6", undefined],
    ["file:m", "print-5", undefined],
  ]);
  expect(await described(storage)).toEqual({ models, workers: 0 });
});

test("what a later release stored is neither listed nor touched", async () => {
  const storage = await storedAs(3);
  const before = structuredClone(storage.shared.values);
  expect((await described(storage)).models).toEqual({});
  expect(storage.shared.values).toMatchObject(before);
});

test("an older file is listed once the engine has arrived", async () => {
  const { tables, persist } = await storedAs(1);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const withEngine = vi
    .fn(async () => ({ fingerprint: "print-5" }))
    .mockRejectedValueOnce(new LoadError({ code: "connection_failed" }));
  const setOwn = vi.fn();
  const engines = { withEngine, models: { setOwn } };
  await createLibrary(tables, createKeeper(persist), engines, { runs: signal([]) }).restored;
  expect(setOwn.mock.lastCall[0].size).toBe(0);
  await vi.advanceTimersByTimeAsync(5000);
  expect([...setOwn.mock.lastCall[0].keys()]).toEqual(["file:m"]);
});
