// The page as the tests see it: by role and name. Every test also fails on an uncaught error, a
// breach of the Content-Security-Policy, or a request to another origin.

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** The link's key for the model in Bahdanau's order, whose mistakes several tests use. */
export const BAHDANAU = { model: "de-en-attention" };

export class Unrolled {
  constructor(readonly page: Page) {}

  get input() {
    return this.page.getByRole("textbox", { name: "Source sentence" });
  }
  get translation() {
    return this.page.getByRole("status", { name: "Translation", exact: true });
  }
  get engine() {
    return this.page.getByRole("status", { name: "Engine" });
  }
  get slider() {
    return this.page.getByRole("slider", { name: "Step" });
  }
  get caption() {
    return this.page.locator(".caption");
  }
  get alert() {
    return this.page.getByRole("alert");
  }
  get network() {
    return this.figure("Unrolled network");
  }
  get inspector() {
    return this.figure("Inspector");
  }
  /** Waits until every run and every query on the page has its answer. */
  async settled() {
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }
  /** Reloads, to see that the link alone brings back what `shown` says now. */
  async expectKept(shown: Locator) {
    await this.settled();
    const before = await shown.textContent();
    await this.page.reload();
    await expect(shown).toHaveText(before);
  }
  figure(name: string) {
    return this.page.getByRole("figure", { name, exact: true });
  }
  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }
  key(name: string) {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(name);
  }

  /** Opens the list of models, with those that are folded away. */
  async listAllModels() {
    await this.button(/^Model:/).click();
    await this.page.getByText("More models").click();
  }

  async expectEngineReason(reason: string | RegExp) {
    await this.button("Change engine").click();
    await expect(this.page.getByRole("dialog").locator(".why")).toContainText(reason);
    await this.page.keyboard.press("Escape");
  }

  /** The file that a button saves. */
  async saved(button: string): Promise<Buffer> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return readFileSync(await download.path());
  }

  async visit(keys: Record<string, string | number> = {}) {
    const pairs = Object.entries(keys).map(([key, value]) => [key, String(value)]);
    await this.page.goto(`./#${new URLSearchParams(pairs)}`);
  }
  async finished() {
    await expect(this.translation).toHaveAttribute("aria-busy", "false");
    await expect(this.page.getByText("A recorded run")).toHaveCount(0);
  }
  async open(keys: Record<string, string | number> = {}) {
    await this.visit(keys);
    await this.finished();
  }
  /** Serves a tiny golden model in place of the default one. */
  async useTiny(name: string) {
    const path = `tests/golden/tiny/${name}.safetensors`;
    await this.page.route("**/de-en.safetensors*", (route) => route.fulfill({ path }));
  }
  /** Runs `code` at the start of the next worker of this script, or of the next few. */
  async tamperWith(script: string, code: () => void, times = 1) {
    await this.page.route(
      `**/${script}*`,
      (route) =>
        route.fulfill({
          contentType: "text/javascript",
          body: `(${code})();${readFileSync(`dist/${script}`)}`,
        }),
      { times },
    );
  }
  /** Records what the page sends to its workers, and what they answer. */
  async spyOnWorkers() {
    await this.page.addInitScript(() => {
      Object.assign(window, { sent: [], received: [] });
      const inputs = (call) => call.argumentList.map(({ value }) => value);
      window.Worker = class extends Worker {
        /** For each job, the id of the Comlink message that started it. */
        runIds = new Map();
        constructor(url, options) {
          super(url, options);
          this.addEventListener("message", ({ data }) => {
            const [job, event] = data.path?.[0] === "event" ? inputs(data) : [];
            window.received.push({
              id: event ? this.runIds.get(job) : data.id,
              parts: Object.keys(event ?? {}),
            });
            if (event) window.onEvent?.();
          });
        }
        postMessage(message) {
          const kind = message.path?.[0];
          const [job, , spec] = kind === "run" ? inputs(message) : [];
          if (spec) this.runIds.set(job, message.id);
          window.sent.push({ id: message.id, kind, text: spec?.text });
          super.postMessage(message);
        }
      };
    });
  }
  runs() {
    return this.page.evaluate(() =>
      window.sent.filter(({ kind }) => kind === "run").map(({ text }) => text),
    );
  }
}

/** The numbers in a text, as the page writes them. */
export function numbers(text: string): number[] {
  return (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

export async function numbersIn(locator: Locator): Promise<number[]> {
  return numbers((await locator.allTextContents()).join(" "));
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Drops files on the page, each by its name. */
export async function drop(page: Page, files: Record<string, Buffer>) {
  const listed = Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] }));
  await page.evaluate((listed) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of listed)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, listed);
}

/** A promise that waits until the test lets it go. */
export function gate() {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { held, release };
}

export const test = base.extend<{ app: Unrolled }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on(
      "console",
      (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()),
    );
    page.on("request", (request) => {
      const own = /^(data:|blob:|http:\/\/(localhost|school\.test):\d+\/class\/unrolled\/)/;
      if (!own.test(request.url()) && !request.url().startsWith(baseURL))
        faults.push(`request to ${request.url()}`);
    });
    await use(new Unrolled(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
