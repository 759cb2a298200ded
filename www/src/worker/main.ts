// The entry of worker.js, which runs one engine off the page's thread.

import { engineApi } from "./engine";
import { loadBundle, serveHere } from "./serve";

/**
 * wgpu does not expose its device, and computes zeros on one that is lost. So this watches every
 * device.
 */
function watchDevices(onLost: () => void): void {
  const adapters = globalThis.GPUAdapter?.prototype;
  if (!adapters) return;
  const { requestDevice } = adapters;
  adapters.requestDevice = async function (options) {
    const device = await requestDevice.call(this, options);
    void device.lost.then(onLost);
    return device;
  };
}

serveHere((page) => {
  watchDevices(() => page.crashed({ code: "gpu_lost" }));
  return engineApi(page, loadBundle);
});
