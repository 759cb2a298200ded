import { afterEach, expect, test, vi } from "vitest";
import { fakeEngines } from "../../../tests/unit/fakes";
import { Refusal, Stopped } from "./errors";

afterEach(() => vi.useRealTimers());

const run = (engines, text, onTrace, stop) =>
  engines.withEngine("cpu", (client) => client.run("de-en-attention", { text }, onTrace, stop));

test("a run streams its trace as it grows, before it ends", async () => {
  const seen = [];
  await run(fakeEngines().engines, "a b", ({ rounds, ranking }) =>
    seen.push([rounds.length, ranking?.[0].text]),
  );
  expect(seen).toEqual([
    [0, undefined],
    [1, undefined],
    [2, undefined],
    [2, "A B"],
  ]);
});

test("a cancelled run stops in the worker, and reports nothing more", async () => {
  const { engines, world } = fakeEngines();
  const stop = new AbortController();
  const onTrace = vi.fn(() => stop.abort());
  world.beforeEvent = () => new Promise((resolve) => setTimeout(resolve));
  await expect(run(engines, "a ".repeat(500), onTrace, stop.signal)).rejects.toThrow("abort");
  await vi.waitUntil(() => world.runs[0].freed);
  expect(world.runs[0].events).toBeLessThan(500);
  expect(onTrace).toHaveBeenCalledOnce();
});

test("an error keeps its fault on the way from the worker", async () => {
  const { engines, world } = fakeEngines();
  const fault = { code: "too_many_tokens", count: 300, limit: 256 };
  world.beforeEvent = () => Promise.reject(Object.assign(new Error("too long"), { fault }));
  const error = await run(engines, "a").catch((error) => error);
  expect(error).toBeInstanceOf(Refusal);
  expect([error.fault, world.workers.length]).toEqual([fault, 1]);
});

test("a run that panics is tried on three workers", async () => {
  const { engines, world } = fakeEngines();
  world.beforeEvent = () => Promise.reject(new WebAssembly.RuntimeError("unreachable"));
  await expect(run(engines, "a")).rejects.toEqual(
    new Stopped({ code: "engine_stopped", cause: { code: "unexpected", detail: "unreachable" } }),
  );
  expect(world.workers).toHaveLength(3);
});

test("a worker that falls silent is replaced, and the run finishes", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { engines, world } = fakeEngines();
  const hung = new Promise((resolve) => {
    world.beforeEvent = () => world.workers.length === 1 && new Promise(() => resolve());
  });
  const onTrace = vi.fn();
  const running = run(engines, "a", onTrace);
  await hung;
  await vi.advanceTimersByTimeAsync(2000);
  expect(world.workers).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1000);
  await running;
  expect([world.workers.length, onTrace.mock.lastCall[0].ranking[0].text]).toEqual([2, "A"]);
});
