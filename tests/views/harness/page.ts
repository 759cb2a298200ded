// The real page in happy-dom: its components, its state and its engines. Only its address and its
// storage are fakes. As in the browser's tests, an uncaught error fails the run.

import { fireEvent } from "@testing-library/dom";
import { render } from "preact";
import { test as base, expect, vi } from "vitest";
import { recordedTrace } from "../../../www/src/page/recorded";
import { start } from "../../../www/src/start";
import { fragmentOf, Screen } from "../../common/screen";
import { fakeAddress, fakeStorage } from "../../unit/fakes";
import { Locator, PATIENCE, press } from "./locator";
import { connect, idle, type Route } from "./site";

const RECORDED = recordedTrace();

/** One window of a browser. */
class Page extends Locator {
  /** By a file's path in dist/. */
  readonly routes = new Map<string, Route>();
  /** The text of each run that the page has asked for since it was loaded. */
  runs: string[] = [];
  languages = ["en-US"];
  readonly keyboard = { press };
  storage = fakeStorage();
  private address = fakeAddress("");
  private unload: (() => void) | undefined;

  constructor() {
    super("page", () => [document.body]);
  }

  url = () => `http://localhost/${this.address.read()}`;

  /** Opens a link. As in a browser, that loads the page only if it is not there yet. */
  async goto(fragment: string): Promise<void> {
    if (this.unload) this.address.paste(fragment);
    else this.address = fakeAddress(fragment);
    await (this.unload ? idle() : this.reload());
  }

  async reload(): Promise<void> {
    this.close();
    this.runs = [];
    document.documentElement.replaceChild(document.createElement("body"), document.body);
    const root = document.body.appendChild(
      Object.assign(document.createElement("div"), { id: "app" }),
    );
    const { platform, close } = connect(this.routes, this.runs);
    const listeners = vi.spyOn(globalThis, "addEventListener");
    this.unload = () => {
      render(null, root);
      close();
      for (const listener of listeners.mock.calls) removeEventListener(...listener);
      listeners.mockRestore();
    };
    document.body.addEventListener("click", (click) => {
      const link = click.target.closest("a[href^='#']");
      if (!link || click.defaultPrevented) return;
      click.preventDefault();
      this.address.paste(link.getAttribute("href"));
    });
    const { address, storage, languages } = this;
    await start(root, platform, { address, storage, languages, recorded: RECORDED });
    await idle();
  }

  async goBack(): Promise<void> {
    this.address.go(-1);
    await idle();
  }

  async goForward(): Promise<void> {
    this.address.go(1);
    await idle();
  }

  close(): void {
    this.unload?.();
    this.unload = undefined;
  }

  /** Goes on as another user would, who has stored nothing. */
  forget(): void {
    this.close();
    this.storage = fakeStorage();
  }
}

class Unrolled extends Screen {
  constructor(page: Page) {
    super(page, expect);
  }

  visit(keys = {}): Promise<void> {
    return this.page.goto(fragmentOf(keys));
  }

  /** Serves a tiny golden model in place of the default one, from the next visit on. */
  useTiny(name: string): void {
    this.page.close();
    this.page.routes.set("models/de-en.safetensors", () => `tests/golden/tiny/${name}.safetensors`);
  }

  /** The file that a button saves. */
  async saved(button: string): Promise<Buffer> {
    using named = vi.spyOn(URL, "createObjectURL").mockReturnValue("blob:saved");
    using clicked = vi.spyOn(HTMLAnchorElement.prototype, "click").mockReturnValue();
    await this.button(button).click();
    await vi.waitUntil(() => clicked.mock.calls.length > 0, PATIENCE);
    return Buffer.from(await named.mock.lastCall[0].arrayBuffer());
  }
}

/** Drops files on the page, each by its name. */
export async function drop(page: Page, named: Record<string, Buffer>): Promise<void> {
  const files = Object.entries(named).map(([name, bytes]) => new File([bytes], name));
  const items = files.map((file) => ({
    kind: "file",
    getAsFile: () => file,
    webkitGetAsEntry: () => null,
  }));
  const event = new Event("drop", { bubbles: true, cancelable: true });
  fireEvent(page.element(), Object.assign(event, { dataTransfer: { files, items } }));
  await idle();
}

export const test = base.extend<{ page: Page; app: Unrolled }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from the pattern.
  page: async ({}, use) => {
    const page = new Page();
    await use(page);
    page.close();
  },
  app: ({ page }, use) => use(new Unrolled(page)),
});

export { expect };
