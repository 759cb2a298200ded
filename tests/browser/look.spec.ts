import { readGolden, TINY } from "./golden";
import { expectAccessible, expectTidy } from "./look";
import { expect, test } from "./page";

const TEN_WORDS = "Ein kleines Mädchen in einem blauen Kleid läuft am Strand.";
const MODELS = ["de-en-attention", "de-en-fixed", "de-en-plain"];

test("ten words need no scrolling at 1280 × 720", async ({ app, page }) => {
  for (const model of MODELS) {
    await app.open({ model, text: TEN_WORDS });
    const scrolling = await page.evaluate(
      () =>
        [document.documentElement, document.querySelector(".network")].filter(
          (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight,
        ).length,
    );
    expect(scrolling, model).toBe(0);
  }
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
]) {
  test(`no label overlaps or is clipped at ${viewport.width} px`, async ({ app, page }) => {
    await page.setViewportSize(viewport);
    for (const model of MODELS) {
      for (const text of [
        "Ich liebe dich.",
        "Das Donaudampfschiff ist sehr alt.",
        TEN_WORDS.repeat(3),
      ]) {
        await app.open({ model, text });
        await expectTidy(page);
      }
    }
  });
}

test("the diagram is drawn from the configuration, for the whole family", async ({ app, page }) => {
  test.slow();
  for (const name of TINY) {
    const { source_ids, initial_state, beam } = readGolden(`tiny/${name}`).trace;
    const [cell, context] = name.split("-");
    const [layers, outputs, directions] = [
      initial_state[0].length,
      beam[1][0].tokens.length,
      name.endsWith("bi") ? 2 : 1,
    ];
    await app.useTiny(name);
    await page.goto("about:blank");
    await app.open({ text: "ab ba c", panel: "states" });
    await expect(app.network.locator(".cell.encoder")).toHaveText(
      Array(source_ids.length * layers * directions).fill(cell.toUpperCase()),
    );
    await expect(app.network.locator(".cell.decoder")).toHaveCount(outputs * layers);
    await expect(app.network.locator(".funnel")).toHaveCount(
      ["initial", "fixed"].includes(context) ? 1 : 0,
    );
    await expect(app.network.locator(".strip.context")).toHaveCount(
      context === "initial" ? 0 : outputs,
    );
    await expect(app.figure("Hidden states").locator("canvas")).toHaveCount(
      layers * (directions + 1),
    );
    await expectTidy(page);
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.open({ beam: 5 });
    await expectAccessible(page);
    await app.button(/^Model:/).click();
    await expectAccessible(page);
  });
}
