import { batch, signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { fakeEngines } from "../../../tests/unit/fakes";
import { createServices } from "./services";
import { createLocalStore } from "./store";
import { createTranslation } from "./translation";

function figure(params, language = "en", { engines, world } = fakeEngines()) {
  const enabled = signal(true);
  const store = createLocalStore(enabled);
  store.amend(params);
  const translation = createTranslation(store, createServices(engines, signal(language)), {
    enabled,
  });
  const finished = () => vi.waitUntil(() => !translation.runner.busy.value, { interval: 2 });
  return { ...translation, store, enabled, engines, world, finished };
}

test("the last sentence typed is the one shown, and what pointed into the old one is cleared", async () => {
  const { type, store, scene, finished } = figure({
    text: "a b",
    step: 1,
    hide: [1],
    uniform: true,
  });
  type("c");
  type("d e f");
  await finished();
  expect(scene.value.outputLabels).toEqual(["D", "E", "F"]);
  expect(store.params.value).toMatchObject({
    step: null,
    hide: [],
    uniform: true,
    weights: "print-0",
  });
});

test("a run is busy from the moment its sentence changes, before any effect has run", async () => {
  const { type, runner, finished } = figure({ text: "a" });
  await finished();
  batch(() => {
    type("b");
    expect(runner.busy.value).toBe(true);
  });
});

test("stepping and pointing start no run", async () => {
  const { player, hover, togglePin, focus, world, finished, runner } = figure({ text: "a b c" });
  await finished();
  player.seek(1);
  togglePin({ output: 0 });
  hover({ source: 2 });
  expect(focus.value).toMatchObject({ cursor: 1, source: 2 });
  expect([runner.busy.value, world.runs.length]).toEqual([false, 1]);
});

test("forcing an output drops what was forced after it, and the unchanged run is made too", async () => {
  const { force, store, unchangedRunner, finished } = figure({ text: "a b c" });
  await finished();
  force(2, [9]);
  force(1, [8]);
  expect(store.params.value.force).toEqual([{ prefix: [4], tokens: [8] }]);
  await vi.waitUntil(() => unchangedRunner.trace.value);
  expect(unchangedRunner.trace.value.spec.changes.forced).toEqual([]);
});

const faulty = (fault) => Object.assign(new Error("in any words"), { fault });
const device = { code: "device", detail: "out of memory" };

test.each([
  ["panics", new WebAssembly.RuntimeError("unreachable")],
  ["has a device fault", faulty(device)],
  ["has a device fault as its cause", faulty({ code: "in_other_sentence", cause: device })],
])("a run that %s on the GPU is made on the CPU", async (_, error) => {
  const { runner, engines, world } = figure({ text: "a", backend: "webgpu" });
  world.beforeEvent = ({ script, text }) =>
    script.includes("webgpu") && text === "a" && Promise.reject(error);
  engines.gpu.adapter.value = "hardware";
  await vi.waitUntil(
    () => engines.gpu.choiceFor("de-en", "webgpu").reason === "failed" && !runner.busy.value,
  );
  expect([runner.trace.value.engine, runner.error.value]).toEqual(["cpu", null]);
});

test("input that the GPU refuses is reported, and the GPU stays", async () => {
  const { runner, engines, world } = figure({ text: "a", backend: "webgpu" });
  world.beforeEvent = ({ script, text }) =>
    script.includes("webgpu") && text === "a" && Promise.reject(faulty({ code: "all_hidden" }));
  engines.gpu.adapter.value = "hardware";
  await vi.waitUntil(() => runner.error.value);
  expect(runner.error.value.fault).toEqual({ code: "all_hidden" });
  expect(engines.gpu.choiceFor("de-en", "webgpu").engine).toBe("webgpu");
});

test("two figures share an engine, and each has its own language", async () => {
  const shared = fakeEngines();
  const text = "Ich habe gestern ein Buch gelesen.";
  const figures = ["en", "zh"].map((language) => figure({ text }, language, shared));
  for (const { finished } of figures) await finished();
  expect(figures.map(({ scene }) => scene.value.words[2].gloss)).toEqual(["yesterday", "昨天"]);
  expect(shared.world.workers).toHaveLength(1);
});

test("a figure that is taken off the page stops playing", async () => {
  const { player, enabled, finished } = figure({ text: "a b c" });
  await finished();
  player.toggle();
  expect(player.playing.value).toBe(true);
  enabled.value = false;
  expect(player.playing.value).toBe(false);
});

test("stepping moves the picture, whatever was pinned or pointed at", async () => {
  const { player, hover, togglePin, focus, store, scene, finished } = figure({ text: "a b c" });
  await finished();
  const { begins } = scene.value.timeline;
  hover({ source: 0, output: 0 });
  togglePin({ source: 0, output: 0 }, { open: "attention" });
  expect(focus.value.output).toBe(0);
  player.seek(begins(1));
  expect([focus.value.output, store.params.value.open]).toEqual([1, "attention"]);
  togglePin({ source: 0, output: 0 }, { open: "attention" });
  expect(focus.value.output).toBe(0);
  store.amend({ open: null });
  hover({ output: 0 });
  player.seek(begins(2));
  expect([focus.value.output, store.params.value.pin]).toEqual([2, null]);
});

test("the last run stays while the next is typed, and goes as soon as the model changes", async () => {
  const { type, chooseModel, scene, finished } = figure({ text: "a b" });
  await finished();
  type("c");
  expect(scene.value.text).toBe("A B");
  chooseModel("de-en-plain");
  expect(scene.value).toBe(null);
  await finished();
  expect(scene.value.text).toBe("C");
});

test("the recorded run is not shown for another sentence while the model downloads", async () => {
  const first = figure({ text: "a b" });
  await first.finished();
  const store = createLocalStore(signal(true));
  store.amend({ text: "a b" });
  const { scene, type } = createTranslation(
    store,
    createServices(fakeEngines().engines, signal("en")),
    { enabled: signal(true), recorded: { ...first.runner.trace.value, recorded: true } },
  );
  expect(scene.value.text).toBe("A B");
  type("c");
  expect(scene.value).toBe(null);
});
