// Nothing that the text speaks of is out of sight: at every stop, and at every step of the lesson.

import { STEPS } from "../../www/src/lesson/course";
import { LAPTOP } from "./look";
import { expect, test } from "./page";

const STEP_IDS = STEPS.map(({ id }) => id);

const EIGHT = "Meine Schwester kauft heute einen sehr roten Apfel.";

const LONG =
  "Ein kleiner Junge mit einer roten Mütze spielt mit seinem großen Hund im Park, während seine Mutter auf einer Bank ein sehr altes Buch liest.";

/** What steps speak of that is neither a token nor a term. */
const SUBJECTS = {
  embedding: ".lookup .chosen .value, .lookup .chosen .hot",
  neighbours: ".inspector .meters li:nth-child(-n + 4) .word",
  gates: ".inspector .circuit .gate",
  short: ".lane output",
  long: ".lane h2",
  bleu: ".chart .mark",
  alignment: ".maps .axis",
  needed: ".map-pair section:first-child .axis",
  beam: ".tree .round:last-of-type .chosen .word",
  pruning: ".tree .round:last-of-type .word",
  penalty: ".ranking tbody button, .workspace input",
  likeliest: ".ranking tbody button",
  share: ".qr-code svg",
};

/** Runs in the page. It names all that `subjects` selects, or that the text names, and is not seen. */
function outOfSight(subjects: string): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const isSeenAt = (element: Element, x: number, y: number) => {
    for (let up = element.parentElement; up; up = up.parentElement) {
      const box = up.getBoundingClientRect();
      const clips = getComputedStyle(up).overflow !== "visible";
      if (clips && (x < box.left || x > box.right || y < box.top || y > box.bottom)) return false;
    }
    const over = document.elementFromPoint(x, y);
    return (
      over?.closest(".card") === element.closest(".card") && !over.closest(".waiting, .row-labels")
    );
  };
  const isSeen = (element: Element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return (
      element.checkVisibility({ visibilityProperty: true }) &&
      isSeenAt(element, left + 2, top + 2) &&
      isSeenAt(element, right - 2, bottom - 2)
    );
  };
  const missed = [];
  const pictured = (selector: string) => all(`:is(.stage, .side) :is(${selector})`);
  const needOne = (name: string, found: Element[]) => found.some(isSeen) || missed.push(name);

  for (const name of all(".caption [data-names]"))
    needOne(name.textContent, pictured(`[data-morph="${name.getAttribute("data-names")}"]`));
  // A token that the prose names is in view, unless it is one that the run on screen does not have.
  const labels = pictured("text, tspan, b, button, th, .word").filter(
    (each) => !each.closest(".future"),
  );
  for (const { textContent } of all(".caption b[class], article b.fact")) {
    const drawn = labels.filter((label) =>
      // At the Idea level a token is part of a word.
      label.matches(".idea b")
        ? label.textContent.includes(textContent)
        : label.textContent.trim() === textContent,
    );
    if (drawn.length > 0) needOne(textContent, drawn);
  }
  for (const term of all("article [data-names-parts]")) {
    const parts = term.getAttribute("data-names-parts").split(" ");
    const drawn = pictured(parts.map((part) => `[data-part~="${part}"]`).join());
    if (drawn.length > 0 && !document.querySelector(".inspector")) needOne(term.textContent, drawn);
  }
  for (const line of all("[data-strongest]") as SVGPathElement[]) {
    if (!line.checkVisibility()) continue;
    for (const along of [0, line.getTotalLength()]) {
      const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
      if (!isSeenAt(line, x, y)) missed.push("an end of the strongest line");
    }
  }
  if (subjects && all(subjects).length === 0) missed.push(subjects);
  if (subjects) for (const each of all(subjects)) needOne(each.textContent || subjects, [each]);
  return missed;
}

const SCREENS = [{ width: 390, height: 720 }, { width: 1024, height: 768 }, LAPTOP];

for (const screen of SCREENS) {
  const tag = screen === LAPTOP ? "" : " @long";
  test(`at ${screen.width} × ${screen.height}, all that a stop or a step names is in view${tag}`, async ({
    app,
    page,
  }) => {
    test.setTimeout(300_000);
    await page.setViewportSize(screen);
    const check = (where: string, subjects = "") =>
      expect.soft
        .poll(() => page.evaluate(outOfSight, subjects), { message: where, timeout: 2000 })
        .toEqual([]);

    await app.open();
    await check("the landing picture");
    const text = screen.width === 1280 ? LONG : EIGHT;
    for (const keys of [
      { level: "steps", text },
      { level: "idea", text: EIGHT },
      { level: "steps", text: EIGHT, model: "de-en-plain" },
    ]) {
      await app.open({ ...keys, step: 1 });
      await page.keyboard.press("Home");
      const last = Number(await app.slider.getAttribute("max"));
      for (let stop = 0; stop <= last; stop++) {
        await expect(app.slider).toHaveValue(String(stop));
        await check(`${Object.values(keys)}, stop ${stop}`);
        await page.keyboard.press("ArrowRight");
      }
      // At the last stop, the whole sentence is in view, with every label.
      if (keys.level === "steps")
        await check(`${Object.values(keys)}, whole`, ".steps .token:not(.junction) text");
    }

    await app.visit({ lesson: STEP_IDS[0] });
    for (const id of STEP_IDS) {
      await expect(page.locator("[data-step]")).toHaveAttribute("data-step", id);
      do {
        // Training goes on for a while after its answer is asked for.
        if (id !== "training") await app.settled();
        await check(`lesson=${id}`, SUBJECTS[id]);
        await page.keyboard.press("ArrowRight");
      } while (
        id !== STEP_IDS.at(-1) &&
        (await page.locator("[data-step]").getAttribute("data-step")) === id
      );
    }
  });
}
