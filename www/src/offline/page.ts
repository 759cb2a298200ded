// The page's side of working offline: what is kept, fetching the rest, installing, and new
// versions.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { assetUrl, LATER } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import type { Asset } from "../protocol/assets";
import type { AnyFault } from "../protocol/faults";
import { isForGpu, keep, markWhole, openStore } from "./store";

interface OfflineStatus {
  stage: "starting" | "insecure" | "refused" | "working" | "fetching";
  fault?: AnyFault;
}

export interface OfflineUse {
  state: ReadonlySignal<OfflineStatus>;
  /**
   * The files that are not kept yet, or `null` until the page itself is. The GPU's engine counts
   * only with a hardware GPU.
   */
  missing: ReadonlySignal<Asset[] | null>;
  fetchRest(): Promise<void>;
  /** A newer version is waiting, or has taken over in another window. */
  updated: ReadonlySignal<boolean>;
  update(): void;
  installable: ReadonlySignal<boolean>;
  install(): void;
  /**
   * Starts to keep files once `idle` resolves, so that this does not slow the first translation.
   */
  start(idle: Promise<unknown>): void;
}

export function createOfflineUse({ models, gpu }: Engines): OfflineUse {
  const site = assetUrl("./");

  const state = signal<OfflineStatus>({ stage: isSecureContext ? "starting" : "insecure" });

  const kept = signal<string[] | null>(null);

  const missing = computed(
    () =>
      kept.value &&
      LATER.filter(
        (asset) =>
          !kept.value?.includes(assetUrl(asset.url)) &&
          (gpu.adapter.value === "hardware" || !isForGpu(asset)),
      ),
  );

  async function listKept(): Promise<void> {
    kept.value = (await (await openStore(site)).keys()).map(({ url }) => url);
  }

  async function fetchRest(): Promise<void> {
    if (state.peek().stage === "fetching") return;
    state.value = { stage: "fetching" };
    try {
      // Otherwise the browser may drop the files when its disk runs low.
      void navigator.storage.persist();
      for (const asset of missing.peek() ?? []) await keep(site, asset).then(listKept);
      await markWhole(site);
      state.value = { stage: "working" };
    } catch (error) {
      const code = error instanceof DOMException ? "storage_full" : "fetch_failed";
      state.value = { stage: "working", fault: { code: "not_all_fetched", cause: { code } } };
    }
  }

  const updated = signal(false);
  let registration: ServiceWorkerRegistration | undefined;

  function update(): void {
    if (!registration?.waiting) {
      location.reload();
      return;
    }
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  }

  const installPrompt = signal<(Event & { prompt(): void }) | null>(null);
  const installable = computed(() => installPrompt.value !== null);

  function install(): void {
    installPrompt.peek()?.prompt();
    installPrompt.value = null;
  }

  async function register(): Promise<void> {
    const found = await navigator.serviceWorker.register(assetUrl("service-worker.js"));
    registration = found;
    const watch = (): void => {
      const [worker, replaces] = [found.installing ?? found.waiting, found.active];
      const check = (): void => {
        if (replaces && worker?.state === "installed") updated.value = true;
        if (!replaces && worker?.state === "redundant" && !found.active)
          state.value = { stage: "refused" };
      };
      worker?.addEventListener("statechange", check);
      check();
    };
    found.addEventListener("updatefound", watch);
    watch();
    await navigator.serviceWorker.ready;
    await listKept();
    state.value = { stage: "working" };
  }

  function start(idle: Promise<unknown>): void {
    if (!isSecureContext) return;
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      installPrompt.value = event as Event & { prompt(): void };
    });
    const ready = idle.then(register).then(
      () => true,
      () => {
        state.value = { stage: "refused" };
      },
    );
    models.onUse(async (url, bytes) => {
      const asset: Asset | undefined = LATER.find((each) => each.url === url);
      // A file that could not be kept stays in `missing`, and `fetchRest` reports the cause.
      if (asset && (await ready)) await keep(site, asset, bytes).then(listKept, () => {});
    });
  }

  return { state, missing, fetchRest, updated, update, installable, install, start };
}
