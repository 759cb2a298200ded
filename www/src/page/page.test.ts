import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fakePage } from "../../../tests/unit/fakes";
import { STEPS } from "../lesson/course";

const until = (holds) => vi.waitUntil(holds, { interval: 2, timeout: 4000 });
const stepNamed = (name) => STEPS.find(({ id }) => id === name);

/** A page whose Train tab has a run under way. */
async function whileTraining() {
  const world = fakePage("#tab=train&task=dates&seed=7");
  const { training } = world.train;
  await until(() => training.pairs.value.corpus);
  void training.start();
  await until(() => training.current.value?.losses.length > 0);
  return { ...world, training, id: training.current.value.id };
}

test.each([
  ["the lesson is opened", ({ page }) => page.show("lesson")],
  ["the lesson is reset", ({ page, lesson }) => [page.show("lesson"), lesson.lesson.restart()]],
  [
    "the lesson trains its own model",
    async ({ page, lesson }) => {
      page.show("lesson");
      lesson.lesson.enter(stepNamed("update"));
      await until(() => lesson.training.openedUpdate.value);
    },
  ],
  [
    "the sampling seed changes",
    ({ page, translate }) => [page.show("translate"), translate.store.amend({ seed: 8 })],
  ],
  ["a link to another tab is pasted", ({ address }) => address.paste("#text=a&cell=rnn")],
  [
    "Back and Forward are pressed",
    ({ page, address }) => [page.show("lesson"), address.go(-1), address.go(1)],
  ],
  [
    "Back reaches older settings",
    ({ page, address }) => {
      page.show("translate");
      address.entries[0] = "#tab=train&task=digits&cell=rnn";
      address.go(-1);
    },
  ],
])("a training run goes on when %s", async (_, act) => {
  const world = await whileTraining();
  const { page, training, id, key } = world;
  await act(world);
  page.show("train");
  const made = training.current.value.losses.length;
  await until(() => training.current.value?.losses.length > made + 50);
  expect([training.current.value.id, training.running.value]).toEqual([id, true]);
  expect([key("task"), key("seed"), key("cell")]).toEqual(["dates", "7", null]);
});

test.each([
  ["a setting is changed", ({ train }) => train.store.amend({ cell: "rnn" })],
  ["a link asks for other settings", ({ address }) => address.paste("#tab=train&cell=rnn")],
])("a run ends, and stays in the list with its model, when %s", async (_, act) => {
  const world = await whileTraining();
  act(world);
  await until(() => !world.training.current.value);
  expect(world.training.history.runs.value).toMatchObject([
    { id: world.id, model: { name: expect.stringContaining("dates-run1") } },
  ]);
});

test("nothing that is done in one tab changes the parameters of another", () => {
  const tabs = fc.constantFrom("translate", "train", "lesson");
  const changes = fc.record({
    text: fc.string(),
    seed: fc.nat(),
    step: fc.nat(),
    layers: fc.constantFrom(2, 3),
  });
  const actions = fc.array(
    fc.tuple(tabs, fc.constantFrom("amend", "navigate", "paste", "back"), changes),
  );
  fc.assert(
    fc.property(actions, (actions) => {
      const { page, address } = fakePage();
      const all = () =>
        ["translate", "train", "lesson"].map((name) => [
          name,
          { ...page.tabs[name].store.params.value, tab: null },
        ]);
      for (const [tab, action, changes] of actions) {
        const before = all();
        page.show(tab);
        if (action === "paste" || action === "back")
          address.paste(`#${new URLSearchParams({ tab, ...changes })}`);
        else page.tabs[tab].store[action](changes);
        if (action === "back") address.go(-1);
        const others = (params) => params.filter(([name]) => name !== tab);
        expect(others(all())).toEqual(others(before));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a link gives its sentence to Translate and its settings to Train, and the address keeps both", () => {
  const { page, translate, train, key } = fakePage("#text=hallo&tab=train&cell=lstm&seed=3");
  expect(translate.store.params.value).toMatchObject({ text: "hallo", seed: 3 });
  train.store.amend({ size: 64 });
  page.show("translate");
  expect(["text", "tab", "cell", "size", "seed"].map(key)).toEqual([
    "hallo",
    null,
    "lstm",
    "64",
    "3",
  ]);
});

test("Compare shows the Translate tab's sentence, with a cursor of its own", async () => {
  const { page, compare, key } = fakePage("#text=a+b&step=3");
  page.show("compare");
  await until(() => compare.comparison.shownLanes.value.every(({ scene }) => scene.value));
  compare.comparison.player.seek(1);
  expect([key("text"), key("step")]).toEqual(["a b", "1"]);
  page.show("translate");
  expect(key("step")).toBe("3");
});

test("the lesson and the Translate tab each keep their sentence", () => {
  const { page, lesson, key } = fakePage("#text=mine");
  page.show("lesson");
  expect([key("text"), key("lesson")]).toEqual(["Guten Morgen!", "start"]);
  lesson.translation.type("in class");
  page.show("translate");
  expect(key("text")).toBe("mine");
  page.show("lesson");
  expect(key("text")).toBe("in class");
});

test("typing makes one history entry when it is settled, and Back undoes it", () => {
  const { translate, address } = fakePage("#text=a");
  for (const text of ["ab", "abc"]) translate.translation.type(text);
  translate.store.settle();
  expect(address.entries).toHaveLength(2);
  address.go(-1);
  expect(translate.store.params.value.text).toBe("a");
});

test("the language is the page's, whichever tab sets it", () => {
  const { page, train, key } = fakePage("#tab=train");
  train.store.amend({ lang: "zh" });
  page.show("lesson");
  expect([page.language.value, key("lang")]).toEqual(["zh", "zh"]);
});

test("a link that waits for its model file keeps its parameters when the file comes", async () => {
  const { page, translate, key } = fakePage("#text=a+b&model=file:old.safetensors&step=2");
  await until(() => translate.translation.runner.error.value);
  await page.files.open([new File([Uint8Array.of(5)], "new.safetensors")]);
  await until(() => translate.translation.scene.value);
  expect(["model", "step", "weights"].map(key)).toEqual(["file:new.safetensors", "2", "print-5"]);
});

test("on a bare page the typed language chooses the model, until the user does", async () => {
  const { translate, key } = fakePage();
  const { type, chooseModel, sourceLanguage } = translate.translation;
  type("what is attention?");
  await until(() => key("model") === "en-de-attention");
  expect([key("text"), sourceLanguage.left.value]).toEqual(["what is attention?", "de-en"]);
  type("what is attention? Tell me.");
  expect(sourceLanguage.left.value).toBe("de-en");
  type("ok");
  expect(sourceLanguage.left.value).toBe(null);
  type("was ist das");
  await until(() => key("model") === "de-en");

  chooseModel("de-en");
  type("what is attention?");
  await until(() => sourceLanguage.mismatch.value === "en");
  expect([key("model"), sourceLanguage.left.value]).toEqual(["de-en", null]);
});

test.each(["#text=what+is+this", "#model=de-en-fixed"])(
  "the link %s keeps its model, and another is only offered",
  async (link) => {
    const { translate, key } = fakePage(link);
    const before = key("model");
    if (before) translate.translation.type("what is this");
    await until(() => translate.translation.sourceLanguage.mismatch.value === "en");
    expect(await until(() => key("model"))).toBe(before ?? "de-en");
  },
);
