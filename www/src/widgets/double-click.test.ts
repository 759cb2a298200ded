import { expect, test } from "vitest";
import { guardDoubleClicks } from "./double-click";

function button(...attributes) {
  const element = { closest: () => element, hasAttribute: (name) => attributes.includes(name) };
  return element;
}

/** Gives a function that clicks, and says whether the click reached its target. */
function guarded() {
  const on = {};
  guardDoubleClicks({
    addEventListener: (type, listener) => Object.assign(on, { [type]: listener }),
  });
  return (target, detail, press = {}) => {
    let reached = true;
    const stopPropagation = () => {
      reached = false;
    };
    on.pointerdown({ pointerType: "mouse", timeStamp: 0, clientX: 0, clientY: 0, ...press });
    on.click({ target, detail, stopPropagation, preventDefault() {} });
    return reached;
  };
}

test("a repeated click counts on the first click's control, and on no other", () => {
  const [click, row, next] = [guarded(), button(), button()];
  expect([click(row, 1), click(row, 2), click(row, 3)]).toEqual([true, true, true]);
  expect([click(row, 1), click(next, 2), click(next, 3)]).toEqual([true, false, false]);
  expect(click(next, 1)).toBe(true);
});

test("a control that acts once takes single clicks and keys", () => {
  const [click, bin] = [guarded(), button("data-once")];
  expect([1, 2, 0, 0, 1].map((detail) => click(bin, detail))).toEqual([
    true,
    false,
    true,
    true,
    true,
  ]);
});

test("two taps are a double click if they are close in time and in place", () => {
  const click = guarded();
  const tap = (timeStamp, clientY) =>
    click(button(), 1, { pointerType: "touch", timeStamp, clientY });
  expect([tap(0, 0), tap(200, 5), tap(900, 5), tap(1000, 60)]).toEqual([true, false, true, true]);
});
