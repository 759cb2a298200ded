import { expect, test, vi } from "vitest";
import { fakePage, fakeStorage } from "../../../../tests/unit/fakes";
import { MissingSource } from "../../protocol/faults";

// A photo's picture is its file's text.
vi.mock("./pixels", () => ({
  decode: (file) => file.text(),
  pixelsOf: () => new Uint8Array(),
  thumbnailOf: () => "data:,",
}));

const until = (holds) => vi.waitUntil(holds, { interval: 2, timeout: 4000 });
const drop = ({ page }, name, text) => page.files.open([new File([text], name)]);
const runnerOf = ({ page }) => page.translation.value.runner;
const shows = (window, text) => until(() => runnerOf(window).trace.value?.picture === text);
const asks = (window) => until(() => runnerOf(window).error.value instanceof MissingSource);

async function paintedLink() {
  const window = fakePage();
  await drop(window, "me.png", "first");
  window.translate.store.amend({ hide: [3, 4] });
  return window.address.read();
}

test("a photo outlasts a reload until it is removed, and other windows follow", async () => {
  const storage = fakeStorage();
  const first = fakePage("", storage);
  await drop(first, "me.png", "first");
  const other = fakePage(first.address.read(), storage.newWindow());
  await shows(other, "first");
  await first.page.work.album.remove(first.key("text"));
  await asks(other);
  const { photoList, photoBytes } = storage.shared.values;
  expect([other.page.work.album.listed.value, photoList.size, photoBytes.size]).toEqual([[], 0, 0]);
});

test("two photos of one name and one size are both kept", async () => {
  const window = fakePage();
  await drop(window, "camera.png", "aaaa");
  await drop(window, "camera.png", "bbbb");
  await shows(window, "bbbb");
  window.address.go(-1);
  await shows(window, "aaaa");
});

test("a link finds its photo under another name, also after a reload", async () => {
  const [link, storage] = [await paintedLink(), fakeStorage()];
  const window = fakePage(link, storage);
  await asks(window);
  await drop(window, "me (1).png", "first");
  await shows(window, "first");
  expect(window.key("hide")).toBe("3.4");
  await shows(fakePage(link, storage), "first");
});

test("a link that waits keeps its painted regions for any file, and a shown one does not", async () => {
  const window = fakePage(await paintedLink());
  await asks(window);
  await drop(window, "from a chat.png", "smaller");
  await shows(window, "smaller");
  expect(window.key("hide")).toBe("3.4");
  await drop(window, "other.png", "other");
  await shows(window, "other");
  expect(window.key("hide")).toBeNull();
});

test("a link without a hash finds the photo of its name and size", async () => {
  const storage = fakeStorage();
  await drop(fakePage("", storage), "me.png", "first");
  await shows(fakePage("#model=photo-en&text=photo:me.png/5", storage), "first");
  await asks(fakePage("#model=photo-en&text=photo:you.png/5", storage));
});
