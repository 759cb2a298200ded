// Several runs on one timeline: the German models on a sentence, or one model on two sentences.

import { computed, type ReadonlySignal } from "@preact/signals";
import {
  COMPARED_MODELS,
  DEFAULT_MODEL,
  NO_CHANGES,
  NO_POSITIONS,
  type Params,
} from "../address/params";
import { isBlank, unchangedSpec } from "../address/spec";
import { suitedTo } from "../sources/kinds";
import type { Scene } from "../trace/scene";
import type { Stop } from "../trace/timeline";
import { createPlayer, type Player } from "./player";
import { createRunner, type Runner } from "./runner";
import type { Services } from "./services";
import { backendOf, type ParamStore } from "./store";

export interface Lane {
  model: ReadonlySignal<string>;
  runner: Runner;
  scene: ReadonlySignal<Scene | null>;
}

export interface ComparisonState {
  shownLanes: ReadonlySignal<Lane[]>;
  stops: ReadonlySignal<Stop[]>;
  player: Player;
  /** Switches between the two kinds. The second sentence is remembered meanwhile. */
  compare(kind: "models" | "sentences"): void;
  /** The changes with which to show it again: its last stop, and a kind that suits the sentence. */
  onReturn(): Partial<Params>;
}

/** While `enabled` is false, nothing is run. */
export function createComparison(
  store: ParamStore,
  { engines, sceneOf, modelOf }: Services,
  enabled: ReadonlySignal<boolean>,
  models = COMPARED_MODELS,
): ComparisonState {
  const entries = computed(() => {
    const { text, model, other } = store.params.value;
    return other === null
      ? models.map((model) => ({ model, text }))
      : [text, other].map((text) => ({ model, text }));
  });

  const lanes = models.map((_, index): Lane => {
    const request = computed(() => {
      const entry = enabled.value && entries.value[index];
      if (!entry || isBlank(entry.text)) return null;
      return { model: entry.model, spec: unchangedSpec(entry.text, store.params.value) };
    });
    const runner = createRunner(engines, request, backendOf(store));
    const model = computed(() => entries.value[index]?.model ?? "");
    const scene = computed(() => runner.trace.value && sceneOf(runner.trace.value));
    return { model, runner, scene };
  });
  const laneCount = computed(() => entries.value.length);
  const shownLanes = computed(() => lanes.slice(0, laneCount.value));

  const stops = computed((): Stop[] => {
    const outputs = Math.max(
      0,
      ...shownLanes.value.map((lane) => lane.scene.value?.outputs.length ?? 0),
    );
    if (outputs === 0) return [];
    return [
      { kind: "tokens" },
      { kind: "encode", source: 0, layer: 0, backward: false },
      { kind: "handover" },
      ...Array.from({ length: outputs }, (_, output): Stop => ({ kind: "predict", output })),
    ];
  });

  const player = createPlayer(
    store,
    computed(() => Math.max(0, stops.value.length - 1)),
  );

  /** The German models' own example, if the sentence is one for other models. */
  const forModels = (text: string): string =>
    isBlank(text) ? text : suitedTo(modelOf(DEFAULT_MODEL), text);
  let lastSecond: string | null = null;

  function compare(kind: "models" | "sentences"): void {
    const { text, other, model } = store.params.peek();
    lastSecond = other ?? lastSecond;
    if (kind === "sentences") {
      const second = lastSecond ? suitedTo(modelOf(model), lastSecond) : text;
      store.navigate({ other: other ?? second, step: null });
      return;
    }
    const german = { ...NO_CHANGES, ...NO_POSITIONS, model: DEFAULT_MODEL, weights: null };
    const replaced = forModels(text) !== text && { ...german, text: forModels(text) };
    store.navigate({ ...replaced, other: null, step: null });
  }

  function onReturn(): Partial<Params> {
    const { text, other } = store.params.peek();
    return { step: null, other: other ?? (forModels(text) === text ? null : text) };
  }

  return { shownLanes, stops, player, compare, onReturn };
}
