// Finds elements and acts on them, under Playwright's names. A test then reads the same here and in
// tests/browser/, and both use tests/common/.

import { fireEvent, queryAllByRole, queryAllByText } from "@testing-library/dom";
import { vi } from "vitest";
import { isShown, OPEN_POPOVER } from "./dom";
import { idle } from "./site";

export const PATIENCE = { timeout: 20_000, interval: 10 };

export type Wanted = string | RegExp;

export const textOf = (text: string): string => text.replace(/\s+/g, " ").trim();

export function matches(text: string, wanted: Wanted, whole: boolean): boolean {
  if (wanted instanceof RegExp) return wanted.test(textOf(text));
  return whole ? textOf(text) === textOf(wanted) : textOf(text).includes(textOf(wanted));
}

/** Sends a key to the focused element. Escape closes a sheet, as it does in a browser. */
export async function press(key: string): Promise<void> {
  const sheet = document.querySelector(OPEN_POPOVER);
  if (sheet && key === "Escape") sheet.hidePopover();
  else fireEvent.keyDown(document.activeElement, { key });
  await idle();
}

export class Locator {
  /** `find` is called at each use, so a locator outlasts any drawing and any reload. */
  constructor(
    readonly name: string,
    readonly find: () => Element[],
  ) {}

  private within(name: string, find: (parent: Element) => Element[]): Locator {
    return new Locator(`${this.name} › ${name}`, () => [...new Set(this.find().flatMap(find))]);
  }

  locator(selector: string): Locator {
    return this.within(selector, (parent) => [...parent.querySelectorAll(selector)]);
  }
  getByRole(role: string, { name = undefined, exact = false, level = undefined } = {}): Locator {
    const named = name && ((text) => matches(text, name, exact));
    return this.within(`${role} ${name ?? ""}`, (parent) =>
      queryAllByRole(parent, role, { name: named, level, hidden: true }).filter(isShown),
    );
  }
  /** The smallest elements that hold the text. */
  getByText(text: Wanted, { exact = false } = {}): Locator {
    const holds = ({ textContent }) => matches(textContent, text, exact);
    return this.within(`“${text}”`, (parent) =>
      queryAllByText(parent, (_, element) => holds(element) && ![...element.children].some(holds)),
    );
  }
  filter({ visible }): Locator {
    return this.within("visible", (element) => (isShown(element) === visible ? [element] : []));
  }
  nth(index: number): Locator {
    return new Locator(`${this.name} › ${index}`, () => [this.find().at(index)].filter(Boolean));
  }
  first = () => this.nth(0);
  last = () => this.nth(-1);

  /** The one element. It throws if there is none, or more than one. */
  element(): Element {
    const found = this.find();
    if (found.length !== 1) throw new Error(`${this.name} finds ${found.length} elements`);
    return found[0];
  }

  evaluate = async (read) => read(await vi.waitFor(() => this.element(), PATIENCE));
  evaluateAll = async (read) => read(this.find());
  textContent = () => this.evaluate(({ textContent }) => textContent);
  inputValue = () => this.evaluate(({ value }) => value);
  getAttribute = (name) => this.evaluate((element) => element.getAttribute(name));
  count = async () => this.find().length;
  all = async () => this.find().map((_, index) => this.nth(index));
  allTextContents = async () => this.find().map(({ textContent }) => textContent);

  /** Waits until a user could act on the element, and afterwards for what the page does. */
  private async act(action: (element: HTMLElement) => unknown): Promise<void> {
    const usable = () => {
      const element = this.element();
      if (!isShown(element) || element.disabled) throw new Error(`${this.name} cannot be used`);
      return element;
    };
    await action(await vi.waitFor(usable, PATIENCE));
    await idle();
  }

  click = () =>
    this.act((element) => {
      fireEvent.pointerDown(element);
      element.focus();
      fireEvent.pointerUp(element);
      fireEvent.click(element, { detail: 1 });
    });
  hover = () => this.act((element) => fireEvent.pointerEnter(element));
  fill = (value: string) =>
    this.act((element) => {
      element.focus();
      fireEvent.input(element, { target: { value } });
    });
  async pressSequentially(text: string): Promise<void> {
    for (const letter of text) await this.fill((await this.inputValue()) + letter);
  }
  press = (key: string) =>
    this.act((element) => {
      element.focus();
      return press(key);
    });
  selectOption = (wanted: string) =>
    this.act((select) => {
      const { value } = [...select.options].find((each) =>
        [each.value, each.textContent].includes(wanted),
      );
      fireEvent.change(select, { target: { value } });
    });
}
