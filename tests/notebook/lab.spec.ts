// The lab as a student runs it, and then its model in the forms that PyTorch gives it.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Notebook, translation } from "./jupyter";

const LAB = JSON.parse(readFileSync(new URL("../../python/lab.ipynb", import.meta.url), "utf8"));
const TRANSLATION = "the small dog found the old cook yesterday";

const FORMS = `
import copy

def says(model):
    return unrolled.Figure(SENTENCE, model, **vocabularies).run().translation

both = nn.ModuleDict({"encoder": encoder, "decoder": decoder})
torch.save(encoder.state_dict(), "encoder.pt")
torch.save(decoder.state_dict(), "decoder.pt")
for form in [
    both,
    torch.compile(both),
    (nn.DataParallel(encoder), torch.compile(decoder)),
    copy.deepcopy(both).bfloat16(),
    {"epoch": 1, "model": both.state_dict(), "optimizer": optimizer.state_dict()},
    ("encoder.pt", "decoder.pt"),
]:
    print(says(form))`;

test("the lab runs from top to bottom, and its checks hold", async ({ page }) => {
  test.setTimeout(600_000);
  const notebook = new Notebook(page);
  await notebook.open("lab", LAB);
  const printed = (await notebook.runAll()).join("\n");
  expect(printed).not.toMatch(/Error|Warning/);
  expect(printed).toContain("200 of 200 new sentences are right.");
  expect(printed.match(/ agree\./g)).toHaveLength(5);
  await notebook.goTo(LAB.cells.findIndex(({ source }) => source[0].startsWith("mine =")));
  await expect(translation(notebook.figureIn("mine = "))).toHaveText(TRANSLATION);

  expect((await notebook.evaluate(FORMS)).split("\n")).toEqual(Array(6).fill(TRANSLATION));
  expect(await notebook.evaluate("says(nn.Linear(2, 2))")).toMatch(/^RefusedError/);
  expect(notebook.faults).toEqual([]);
});
