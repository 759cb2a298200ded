import { afterEach, expect, test, vi } from "vitest";
import { watchDevices } from "./devices";

afterEach(() => vi.unstubAllGlobals());

test("an error is heard from a device that has no `onuncapturederror`", async () => {
  class Adapter {
    async requestDevice() {
      return Object.assign(new EventTarget(), { lost: new Promise(() => {}) });
    }
  }
  vi.stubGlobal("GPUAdapter", Adapter);
  const onFault = vi.fn();
  watchDevices(onFault);
  const device = await new Adapter().requestDevice();
  device.dispatchEvent(
    Object.assign(new Event("uncapturederror"), { error: new Error("refused") }),
  );
  expect(onFault.mock.calls).toEqual([[{ code: "device", detail: "refused" }]]);
});
