import { afterEach, expect, test, vi } from "vitest";
import { browserAddress } from "./history";

function inBrowser() {
  vi.useFakeTimers();
  const [entries, times] = [["#first"], []];
  const writing = (replaced) => (_, __, url) => {
    times.push(performance.now());
    entries.splice(entries.length - replaced, replaced, url);
  };
  vi.stubGlobal("history", { replaceState: writing(1), pushState: writing(0) });
  return { address: browserAddress(), entries, times };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a held key that adds entries stays within Safari's limit, and ends in the last state", () => {
  const { address, entries, times } = inBrowser();
  for (let press = 0; press < 2000; press++) {
    if (press % 3) address.push(`#${press}`, `#${press + 1}`);
    else address.replace(`#${press + 1}`);
    vi.advanceTimersByTime(30);
  }
  vi.runAllTimers();
  const busiest = times.map((from) => times.filter((at) => at >= from && at <= from + 30_000));
  expect(Math.max(...busiest.map(({ length }) => length))).toBeLessThan(100);
  expect([entries[0], entries.at(-1)]).toEqual(["#1", "#2000"]);
});

test("a new entry is made at once after a burst of typing", () => {
  const { address, entries } = inBrowser();
  for (let key = 0; key < 100; key++) address.replace(`#${key}`);
  address.push("#typed", "#forced");
  expect(entries).toEqual(["#typed", "#forced"]);
});
