// The code beside each formula is the oracle's, and its shapes are those that PyTorch saw.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMULAS, readFormulas } from "../../../scripts/site/formulas.mjs";
import checked from "../../../tests/golden/formulas.json";
import { said, when } from "../../../tests/unit/lesson";
import { realPage } from "../../../tests/unit/real";
import { attempt } from "./attempt";
import { STEPS } from "./course";

const WITH_FORMULA = STEPS.filter(({ formula }) => formula);

test("the code has not changed since tests/oracle/check_formulas.py last held it to the model", () => {
  expect(createHash("sha256").update(readFileSync(FORMULAS)).digest("hex")).toBe(checked.sha256);
  const names = WITH_FORMULA.map(({ formula }) => formula.code).sort();
  expect(Object.keys(readFormulas()).sort()).toEqual(names);
  expect(Object.keys(checked.shapes).sort()).toEqual(names);
  expect(readFormulas().context).toBe("c = alpha @ h");
});

test.each(WITH_FORMULA.filter(({ figure }) => !figure).map((step) => [step.id, step]))(
  "%s gives the shapes that PyTorch had",
  async (id, { formula }) => {
    const { lesson, translation, store } = realPage(`#lesson=${id}`);
    translation.type(checked.text);
    store.amend({ reference: checked.reference });
    await said(lesson);
    const shapes = await when(() => attempt(() => formula.shapes(lesson.data.value)));
    expect(checked.shapes[formula.code]).toMatchObject(shapes);
    for (const name of Object.keys(shapes))
      expect(readFormulas()[formula.code]).toMatch(new RegExp(`\\b${name}\\b`));
  },
);
