// Hearing of a GPU's faults, which would otherwise give wrong numbers and no error.

import type { AnyFault } from "../protocol/faults";

/**
 * wgpu does not expose its device, and computes zeros on one that is lost or that has refused a
 * shader. So this watches every device.
 */
export function watchDevices(onFault: (fault: AnyFault) => void): void {
  const adapters = globalThis.GPUAdapter?.prototype;
  if (!adapters) return;
  const { requestDevice } = adapters;
  adapters.requestDevice = async function (options) {
    const device = await requestDevice.call(this, options);
    void device.lost.then(() => onFault({ code: "gpu_lost" }));
    // Safari 26 has the event, but not the `onuncapturederror` property.
    device.addEventListener("uncapturederror", (event) =>
      onFault({ code: "device", detail: (event as GPUUncapturedErrorEvent).error.message }),
    );
    return device;
  };
}
