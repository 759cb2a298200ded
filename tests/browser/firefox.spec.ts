// The main path in Firefox. Playwright drives only a build of its own, so this uses WebDriver BiDi.

import { mkdtempSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";

test("in Firefox it translates, steps, inspects, trains, teaches and embeds", async ({
  baseURL,
}) => {
  test.setTimeout(180_000);
  // A snap's Firefox reads only those folders of the home folder that are not hidden.
  const profile = mkdtempSync(join(homedir(), "unrolled-firefox-"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    userDataDir: profile,
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    const shown = (selector) =>
      expect.poll(
        () => page.$$eval(selector, (all) => all.map((each) => each.textContent).join(" ")),
        { timeout: 60_000 },
      );
    const visit = (hash) => page.evaluate((hash) => (location.hash = hash), hash);

    await page.goto(`${baseURL}#level=numbers&text=`);
    await page.locator("textarea").fill("guten morgen");
    await shown("[aria-label=Translation]").toBe("Good morning!");
    await shown(".axis.decoder").toBe("Good morning ! <eos>");
    await page.click("[aria-label='Previous step']");
    await shown(".caption").toContain("Attend");
    await page.click("[aria-label='Source token morgen']");
    await shown(".inspector").toContain("cosine");

    await visit("text=ich+liebe+dich&beam=5&view=search");
    await shown(".ranking .taken").toContain("1. I love you.");
    await visit("tab=train");
    await page.locator("button::-p-text(Start)").click();
    await shown("[aria-label=Training]").toMatch(/Update \d\d+/);
    await visit("lang=zh&lesson=reading&tab=lesson");
    await shown("main").toContain("编码器");
    await visit("embed=1&lang=en&view=alignment&text=ich+liebe+dich");
    await shown(".figure .axis.decoder").toBe("I love you . <eos>");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true });
  }
});
