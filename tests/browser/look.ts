import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Labels of a figure that are under 12 px, overlap, or reach outside it. */
function faultyLabels(): string[] {
  const faults = [];
  // The network is a stack of layers, which count as one figure.
  for (const svg of document.querySelectorAll("main svg:not(.layer), .network .plot")) {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")]
      .filter(
        (text) => text.textContent.trim() && text.checkVisibility({ visibilityProperty: true }),
      )
      .map((text) => ({ text, name: text.textContent, box: text.getBoundingClientRect() }));
    labels.forEach(({ text, name, box }, index) => {
      if (Number.parseFloat(getComputedStyle(text).fontSize) < 12) faults.push(`${name} is small`);
      if (
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - 2 ||
        box.bottom > frame.bottom + 2
      ) {
        faults.push(`${name} is clipped`);
      }
      // The upright boxes of slanted labels overlap where the labels do not.
      if (text.hasAttribute("transform")) return;
      for (const other of labels
        .slice(index + 1)
        .filter((other) => !other.text.hasAttribute("transform"))) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        // A line's box is about 4 px taller than its letters.
        if (across > 0.5 && down > 4) faults.push(`${name} overlaps ${other.name}`);
      }
    });
  }
  return faults;
}

export const LAPTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844 };

/** Resolves once the page has been drawn for its new size. */
export async function resize(page: Page, size: typeof PHONE) {
  await page.setViewportSize(size);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
}

export async function expectTidy(page: Page) {
  const message = page.url();
  await expect.poll(() => page.evaluate(faultyLabels), { message, timeout: 3000 }).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), message).toBe(
    page.viewportSize()?.width,
  );
}

export async function expectAccessible(page: Page) {
  // The page has no frames, so axe needs no second page in which to join their results.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`),
    page.url(),
  ).toEqual([]);
}
