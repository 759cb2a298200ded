import { expect, test, vi } from "vitest";
import { fakePage, fakeStorage } from "../../../tests/unit/fakes";
import { wordingIn } from "../language/wording";
import { learnedAt } from "./run";

const until = (holds) => vi.waitUntil(holds, { interval: 2, timeout: 4000 });
const numbers = (training) => training.history.runs.value.map(({ number }) => number);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function open(storage, fragment = "#tab=train") {
  const window = fakePage(fragment, storage);
  const { training } = window.train;
  await training.saveNow();
  await until(() => !training.pairs.value.busy);
  return { ...window, training };
}

async function paste({ training }, pasted) {
  training.changeOwn({ pasted });
  await until(() => training.pairs.value.corpus);
}

async function takeUpdates({ training }, count) {
  for (let made = 0; made < count; made++) await training.takeOne();
}

const crash = ({ workers }) => workers.at(-1).onerror({ message: "unreachable" });

test("after a reload a run goes on from its checkpoint, with its curves and its history", async () => {
  const storage = fakeStorage();
  await takeUpdates(await open(storage), 2);
  const after = await open(storage);
  const { current, snapshots, news, running } = after.training;
  await until(() => snapshots.value.length > 0);
  expect([snapshots.value, running.value]).toEqual([[0, 1, 2], false]);
  expect(news.value).toEqual({ what: "reopened", number: 1, update: 2 });
  await takeUpdates(after, 1);
  expect(current.value).toMatchObject({ number: 1, losses: [1, 2, 3] });
  expect(current.value.checks.map(({ update }) => update)).toEqual([0, 1, 2, 3]);
});

test("a run keeps its line when another is deleted, and a new run gets a free one", async () => {
  const storage = fakeStorage();
  const train = async (keys) => {
    const window = await open(storage.newWindow(), `#tab=train&${keys}`);
    await takeUpdates(window, 1);
    return window.training.history;
  };
  const lines = ({ runs }) => runs.value.map(({ line }) => line);
  await train("seed=1");
  await train("task=dates");
  const history = await train("seed=2");
  expect(lines(history)).toEqual([0, 0, 1]);
  await history.forget(history.runs.value[0].id);
  expect(lines(history)).toEqual([0, 1]);
  expect(lines(await train("seed=3"))).toEqual([0, 1, 0]);
});

test("a reload on another tab brings back the run's settings, and a link with others does not", async () => {
  const storage = fakeStorage();
  await takeUpdates(await open(storage, "#tab=train&cell=rnn&seed=5"), 1);
  const inLesson = await open(storage, "#tab=lesson");
  inLesson.page.show("train");
  expect([inLesson.key("cell"), inLesson.key("seed")]).toEqual(["rnn", "5"]);
  expect(inLesson.training.current.value.number).toBe(1);
  const linked = await open(storage, "#tab=train&cell=lstm");
  expect([linked.key("cell"), linked.training.current.value]).toEqual(["lstm", undefined]);
});

test("a run that was put aside goes on with its own settings and pairs", async () => {
  const storage = fakeStorage();
  const first = await open(storage, "#tab=train&task=own&cell=rnn");
  await paste(first, "a b");
  await takeUpdates(first, 2);
  await paste(first, "c d");
  const { training, world, key } = await open(storage.newWindow());
  void training.resume(training.history.runs.value[0]);
  await until(() => training.current.value?.losses.length > 2);
  expect(training.current.value.losses.slice(0, 3)).toEqual([1, 2, 3]);
  expect(world.trainings).toMatchObject([
    { pairs: [["a", "b"]], recipe: { model: { cell: "rnn" } } },
  ]);
  expect([key("task"), key("cell")]).toEqual(["own", "rnn"]);
});

test("when the worker dies, the run goes on by itself, and no update is counted twice", async () => {
  const { training, world } = await open(fakeStorage());
  world.planned = 100;
  world.beforeUpdate = (made) => made === 60 && world.workers.length === 1 && crash(world);
  await training.start();
  const { losses, checks, checkpoint, model } = training.current.value;
  expect(losses).toEqual(upTo(100));
  expect(checks.map(({ update }) => update)).toEqual([0, 25, 50, 75, 100]);
  expect([checkpoint, model.name]).toEqual([null, "digits-run1-update100.safetensors"]);
  expect([training.news.value.what, training.fault.value]).toEqual(["restarted", null]);
});

test("a worker that keeps dying pauses the run, which can still go on", async () => {
  const window = await open(fakeStorage());
  const { training, world } = window;
  world.beforeUpdate = (made) => made === 30 && crash(world);
  await training.start();
  expect([training.fault.value, world.workers.length]).toEqual([{ code: "trainer_stopped" }, 3]);
  await takeUpdates(window, 1);
  expect(training.current.value).toMatchObject({ number: 1, losses: [1] });
});

test("a run that diverges keeps its model, and cannot go on", async () => {
  const window = await open(fakeStorage());
  const { training, world } = window;
  world.beforeUpdate = (update) => {
    if (update === 25) throw Object.assign(new Error(), { fault: { code: "diverged", update } });
  };
  await training.start();
  expect([training.fault.value.code, training.ended.value]).toEqual(["diverged", true]);
  expect(training.current.value.model.name).toContain("update25");
});

test("a checkpoint that does not fit is reported, and the run keeps its model", async () => {
  const storage = fakeStorage();
  await takeUpdates(await open(storage), 1);
  const [stored] = storage.shared.values.runs.values();
  stored.checkpoint.bytes = Buffer.from("damaged");
  const { training } = await open(storage);
  await until(() => training.fault.value);
  expect(wordingIn("en").explain(training.fault.value)).toContain("Run 1 cannot go on");
  expect(training.current.value).toBeUndefined();
  expect(training.history.runs.value[0].model).toEqual(stored.model);
});

test("own pairs outlast a reload, with their columns, until they are removed", async () => {
  const storage = fakeStorage();
  const link = "#tab=train&task=own";
  const first = await open(storage, link);
  first.training.changeOwn({ files: [new File(["a b"], "mine.tsv")] });
  first.training.changeOwn({ columns: [2, 1] });
  await until(() => storage.shared.values.ownPairs.size > 0);
  const { training } = await open(storage, link);
  await until(() => training.pairs.value.corpus);
  expect(training.pairs.value.corpus.pairs).toEqual([{ source: "a", target: "b" }]);
  expect([training.own.value.files[0].name, training.own.value.columns]).toEqual([
    "mine.tsv",
    [2, 1],
  ]);
  training.changeOwn({ files: [] });
  expect(training.own.value.columns).toBeNull();
  await until(() => storage.shared.values.ownPairs.size === 0);
});

test("a deleted run leaves nothing stored, and Undo brings all of it back", async () => {
  const storage = fakeStorage();
  const window = await open(storage, "#tab=train&task=own");
  const { history, reset, current } = window.training;
  await paste(window, "a b");
  await takeUpdates(window, 2);
  const { id } = current.value;
  await reset();
  const { runs, runPairs, snapshots } = storage.shared.values;
  const before = structuredClone([runs, runPairs, snapshots]);
  expect(before.map(({ size }) => size)).toEqual([1, 1, 3]);
  await history.forget(id);
  expect([runs.size, runPairs.size, snapshots.size, numbers(window.training)]).toEqual([
    0,
    0,
    0,
    [],
  ]);
  await history.undelete();
  expect([runs, runPairs, snapshots]).toEqual(before);
  expect([numbers(window.training), history.lastDeleted.value]).toEqual([[1], undefined]);
});

test("only the five newest runs keep their snapshots", async () => {
  const storage = fakeStorage();
  const window = await open(storage);
  for (let run = 0; run < 6; run++) await takeUpdates(window, 1).then(window.training.reset);
  const { runs, materials } = window.training.history;
  const kept = await Promise.all(runs.value.map(({ id }) => materials.snapshotsOf(id)));
  expect(kept.map(({ length }) => length)).toEqual([0, 2, 2, 2, 2, 2]);
});

async function twoWindows() {
  const storage = fakeStorage();
  return [await open(storage), await open(storage.newWindow())];
}

test("two windows that start at once get runs of different numbers", async () => {
  const windows = await twoWindows();
  await Promise.all(windows.map((window) => takeUpdates(window, 1)));
  for (const { training } of windows) {
    await until(() => numbers(training).length === 2);
    expect(numbers(training)).toEqual([1, 2]);
  }
});

test("a run that another window continues stops in the first", async () => {
  const [{ training: first }, { training: second }] = await twoWindows();
  const started = first.start();
  await until(() => second.history.runs.value[0]?.model);
  void second.resume(second.history.runs.value[0]);
  await started;
  expect([first.current.value, first.news.value.what]).toEqual([undefined, "taken"]);
  await until(() => second.current.value.losses.length > 50);
  const { losses } = second.current.value;
  expect([losses, second.running.value]).toEqual([upTo(losses.length), true]);
});

test("a run that another window deletes stays deleted, and a new one can start", async () => {
  const [first, second] = await twoWindows();
  const started = first.training.start();
  await until(() => second.training.history.runs.value[0]?.model);
  await second.training.history.forget(second.training.history.runs.value[0].id);
  await started;
  expect([first.training.news.value.what, first.training.ended.value]).toEqual(["deleted", false]);
  await takeUpdates(first, 1);
  await until(() => numbers(second.training).length > 0);
  expect([numbers(first.training), numbers(second.training)]).toEqual([[2], [2]]);
});

test("the browser is asked to keep its storage once, at the first save, and a refusal is a warning", async () => {
  const storage = fakeStorage();
  storage.shared.persists = false;
  const window = await open(storage);
  const { risk, acceptEviction } = window.page.work;
  expect([storage.shared.asked, risk.value]).toEqual([0, null]);
  await takeUpdates(window, 2);
  expect([storage.shared.asked, risk.value]).toEqual([1, "evictable"]);
  acceptEviction();
  const later = await open(storage);
  await takeUpdates(later, 1);
  expect([risk.value, later.page.work.risk.value]).toEqual([null, null]);
});

test("190 exact outputs of 200 count as 95%, in the engine's 32 bits", () => {
  const checks = [189, 190].map((right) => ({ right, exact: Math.fround(right / 200) }));
  expect(learnedAt({ checks }).right).toBe(190);
});
