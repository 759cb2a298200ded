import { numbersIn } from "../common/screen";
import { expect, test } from "./harness/page";

const S = "Meine Schwester kauft heute einen roten Apfel.";

test("a bare address opens on a step of Steps, and a typed sentence rests on its alignment", async ({
  app,
  page,
}) => {
  await app.open();
  await expect(page.getByText("This is a real neural network")).toBeVisible();
  await expect(app.caption).toContainText(
    "Predict, output 2. With 99% of its attention on gelesen",
  );
  const scores = await numbersIn(app.network.locator(".scores text"));
  const shares = await numbersIn(app.network.locator(".shares text"));
  const total = scores.reduce((sum, score) => sum + Math.exp(score), 0);
  expect(shares).toHaveLength(9);
  for (const [j, share] of shares.entries())
    expect(Math.abs(share - (100 * Math.exp(scores[j])) / total)).toBeLessThan(3);

  await app.input.fill(S);
  await expect(app.caption).toContainText("The whole translation.");
  await expect(app.network.locator(".alignment > path").first()).toBeAttached();
  await expect(app.network.locator(".drawing")).toHaveAttribute("data-level", "steps");
  expect(app.key("step")).toBeNull();
  await app.button("Output token red").click();
  await expect(app.caption).toContainText(/on roten, the decoder .* gives red/);
  await app.expectKept(app.caption);
  // A pin opens its step at the last stop too, and the caption follows the picture.
  await app.open({ level: "steps", text: S, pin: "y1" });
  await expect(app.network.locator(".computation")).toBeVisible();
  await expect(app.caption).toContainText("Predict, output 2.");
});

test("a link to Numbers opens at the last stop", async ({ app }) => {
  await app.open({ level: "numbers", text: S });
  await expect(app.network.locator(".drawing")).toHaveAttribute("data-level", "numbers");
  await expect(app.caption).toContainText("That ends the translation.");
});
