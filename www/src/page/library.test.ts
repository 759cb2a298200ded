import { expect, test, vi } from "vitest";
import { fakePage, fakeStorage } from "../../../tests/unit/fakes";

const until = (holds) => vi.waitUntil(holds, { interval: 2, timeout: 4000 });
/** The fake engine's fingerprint is `print-` and a file's first byte. */
const drop = ({ page }, name, byte) => page.files.open([new File([Uint8Array.of(byte)], name)]);
const names = ({ page }) => Object.keys(page.engines.models.ownModels.value);

async function expectShown({ translate }, fingerprint) {
  const { scene, otherWeights } = translate.translation;
  await until(() => scene.value?.trace.info.fingerprint === fingerprint);
  expect(otherWeights.value).toBe(false);
}

test("a dropped model outlasts a reload, until it is removed", async () => {
  const storage = fakeStorage();
  const first = fakePage("#text=a+b", storage);
  await drop(first, "m.safetensors", 5);
  const reloaded = fakePage(first.address.read(), storage);
  await expectShown(reloaded, "print-5");
  await reloaded.page.work.library.remove("file:m.safetensors");
  const { modelList, modelBytes } = storage.shared.values;
  expect([names(reloaded), modelList.size, modelBytes.size]).toEqual([[], 0, 0]);
});

test("a classmate's file does not take the place of a run's model of the same name", async () => {
  const window = fakePage("#tab=train&text=a+b");
  const { page, train } = window;
  await until(() => train.training.pairs.value.corpus);
  await train.training.takeOne();
  const openRun = async () => {
    const file = await page.work.history.adopt(train.training.current.value.id);
    page.openModel(page.work.library.nameOf(file));
  };
  await openRun();
  await drop(window, "digits-run1-update1.safetensors", 9);
  await expectShown(window, "print-9");
  await openRun();
  await expectShown(window, "print-1");
});

test("a link finds its model by the fingerprint, among files of one name and under a new name", async () => {
  const storage = fakeStorage();
  const first = fakePage("#text=a+b", storage);
  for (const byte of [5, 6, 5, 6]) await drop(first, "m.safetensors", byte);
  expect(names(first)).toEqual(["file:m.safetensors", "file:m.safetensors (print-5)"]);
  first.address.go(-1);
  await expectShown(first, "print-5");
  for (const [link, fingerprint] of [
    ["#model=file:m.safetensors&weights=print-5", "print-5"],
    ["#model=file:renamed.safetensors&weights=print-6", "print-6"],
    ["#model=file:m.safetensors", "print-6"],
  ])
    await expectShown(fakePage(link, storage.newWindow()), fingerprint);
});

test("a link that ran on other weights keeps its parameters when its own file comes", async () => {
  const window = fakePage();
  await drop(window, "m.safetensors", 5);
  window.address.paste("#text=a+b&model=file:m.safetensors&weights=print-6&step=2");
  expect(window.translate.translation.otherWeights.value).toBe(true);
  await drop(window, "m.safetensors", 6);
  await expectShown(window, "print-6");
  expect(window.key("step")).toBe("2");
});
