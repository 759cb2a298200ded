// The main path in WebKitGTK, which has Safari's engine. Playwright drives only a build of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

test.skip(process.platform !== "linux", "WebKitGTK runs on Linux alone.");

async function inWebKit(use) {
  const port = await findFreePort();
  const server = spawn(
    "xvfb-run",
    [
      "--auto-servernum",
      "--server-args=-screen 0 1920x1200x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    },
  );
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 30_000);
    const driver = await new Builder()
      .usingServer(url)
      .withCapabilities({
        browserName: "MiniBrowser",
        "webkitgtk:browserOptions": { args: ["--automation", "--geometry=1600x840"] },
      })
      .build();
    await use(driver).finally(() => driver.quit());
  } finally {
    process.kill(-server.pid);
    await once(server, "exit");
  }
}

test("in WebKit it translates, steps, inspects a zoomed page, trains, teaches and embeds", async ({
  baseURL,
}) => {
  test.setTimeout(180_000);
  await inWebKit(async (driver) => {
    const find = (selector) => driver.findElement(By.css(selector));
    const polled = (script, ...values) =>
      expect.poll(() => driver.executeScript(script, ...values), { timeout: 60_000 });
    const shown = (selector) =>
      polled(
        (selector) =>
          [...document.querySelectorAll(selector)].map((each) => each.textContent).join(" "),
        selector,
      );
    const visit = (hash) => driver.executeScript((hash) => location.assign(`#${hash}`), hash);

    await driver.get(`${baseURL}#level=numbers&text=`);
    await driver.executeScript(() => {
      window.errors = [];
      addEventListener("error", ({ message }) => window.errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
    });
    await polled(() => Boolean(document.querySelector("textarea"))).toBe(true);
    await find("textarea").sendKeys("guten morgen");
    await shown("[aria-label=Translation]").toBe("Good morning!");
    await shown(".axis.decoder").toBe("Good morning ! <eos>");
    await find("[aria-label='Previous step']").click();
    await shown(".caption").toContain("Attend");

    await visit("text=ich+liebe+dich&beam=5&view=search");
    await shown(".ranking .taken").toContain("1. I love you.");
    await visit("tab=train");
    await shown("button:enabled").toContain("Start");
    const start = await driver.findElement(By.xpath("//button[normalize-space()='Start']"));
    await driver.executeScript((button) => button.click(), start);
    await shown("[aria-label=Training]").toMatch(/Update \d\d+/);
    await visit("lang=zh&lesson=reading&tab=lesson");
    await shown("main").toContain("编码器");

    // A large screen zooms the page. The browser's own hit test finds the map's last cell.
    await visit("lang=en&level=numbers&text=guten+morgen");
    await shown(".axis.decoder").toBe("Good morning ! <eos>");
    await driver.executeScript(() => {
      Object.assign(document.querySelector(".page").style, { zoom: "1.22" });
    });
    const corner = await driver.executeScript(() => {
      const map = document.querySelector("[aria-label=Alignment] .reach");
      for (let y = innerHeight; y > 0; y -= 16)
        for (let x = innerWidth; x > innerWidth / 2; x -= 16)
          if (document.elementFromPoint(x, y) === map) return { x, y };
    });
    // From there, this is the cell to the left and above: a click that misses gets the last cell.
    const { width, height } = await driver.executeScript(() => {
      const map = document.querySelector("[aria-label=Alignment] .reach");
      return { width: map.width.baseVal.value / 4, height: map.height.baseVal.value / 4 };
    });
    const [x, y] = [corner.x - 1.22 * width, corner.y - 1.22 * height].map(Math.round);
    await driver.actions().move({ x, y }).click().perform();
    await polled(() => location.hash).toContain("pin=x2y2");
    await shown(".inspector").toContain("Softmax");

    await visit("embed=1&lang=en&view=alignment&text=ich+liebe+dich");
    await shown(".figure .axis.decoder").toBe("I love you . <eos>");
    expect(await driver.executeScript(() => window.errors)).toEqual([]);
  });
});
