// Playwright's assertions on a locator. Like those, they try again until they hold.

import { expect, vi } from "vitest";
import { isShown } from "./dom";
import { type Locator, matches, PATIENCE, textOf, type Wanted } from "./locator";

function matcher(
  read: (locator: Locator, ...given) => unknown,
  holds: (found, ...given) => boolean,
) {
  return async function (locator: Locator, ...given) {
    await vi.waitFor(() => {
      const found = read(locator, ...given);
      if (holds(found, ...given) !== Boolean(this.isNot)) return;
      const wanted = `${this.isNot ? "anything but " : ""}${this.utils.stringify(given.at(-1) ?? true)}`;
      throw new Error(`${locator.name} gives ${JSON.stringify(found)}, and not ${wanted}`);
    }, PATIENCE);
    return { pass: !this.isNot, message: () => "" };
  };
}

/** A list is about all the elements, and a text about the only one. */
const texts = (locator: Locator, wanted: Wanted | Wanted[] = "") =>
  (Array.isArray(wanted) ? locator.find() : [locator.element()]).map(({ textContent }) =>
    textOf(textContent),
  );

function hasAll(found: string[], wanted: Wanted[]): boolean {
  return found.length === wanted.length && wanted.every((each, i) => matches(found[i], each, true));
}

function hasInOrder(found: string[], wanted: Wanted[]): boolean {
  const left = [...wanted];
  for (const text of found) if (left.length > 0 && matches(text, left[0], false)) left.shift();
  return left.length === 0;
}

const isVisible = (locator: Locator) => locator.find().length > 0 && isShown(locator.element());

expect.extend({
  toHaveText: matcher(texts, (found, wanted) => hasAll(found, [wanted].flat())),
  toContainText: matcher(texts, (found, wanted) => hasInOrder(found, [wanted].flat())),
  toBeEmpty: matcher(texts, ([text]) => text === ""),
  toHaveCount: matcher((locator) => locator.find().length, Object.is),
  toBeAttached: matcher((locator) => locator.find().length === 1, Boolean),
  toBeVisible: matcher(isVisible, Boolean),
  toBeHidden: matcher((locator) => !isVisible(locator), Boolean),
  toBeEnabled: matcher((locator) => !locator.element().disabled, Boolean),
  toBeDisabled: matcher((locator) => locator.element().disabled, Boolean),
  toHaveValue: matcher(
    (locator) => locator.element().value,
    (value, wanted) => (wanted instanceof RegExp ? wanted.test(value) : value === wanted),
  ),
  toHaveAttribute: matcher(
    (locator, name) => locator.element().getAttribute(name),
    (value, _, wanted) => value === wanted,
  ),
});
