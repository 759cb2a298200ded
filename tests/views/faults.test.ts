import { vi } from "vitest";
import { expect, test } from "./harness/page";

test("a view that throws leaves the page standing, with a way on", async ({ app }) => {
  await app.open({ text: "guten morgen" });
  using reported = vi.spyOn(globalThis, "reportError").mockReturnValue();
  using broken = vi.spyOn(globalThis, "ImageData").mockImplementation(
    class {
      constructor() {
        throw new RangeError("no memory");
      }
    },
  );
  await app.button("Hidden states").click();
  await expect(app.alert).toContainText("This view could not be drawn");
  expect(reported).toHaveBeenCalledWith(new RangeError("no memory"));
  broken.mockRestore();
  await app.button("Start again with this sentence").click();
  await expect(app.translation).toHaveText("Good morning!");
});
