// One sentence's run: its trace, its cursor, what is pointed at, and what the user can do to them.
// The Translate tab, the Compare tab, the lesson and each embedded figure have one each.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { NO_CHANGES, NO_POSITIONS, type Opening, type Params } from "../address/params";
import { isBlank, isChanged, specOf, unchangedSpec } from "../address/spec";
import { reverseOf, shipped } from "../engine/catalogue";
import { exampleFor, firstExample } from "../examples/bank";
import { type Focus, focusOf } from "../trace/focus";
import { bestAfter } from "../trace/hypotheses";
import { type Place, samePlace } from "../trace/place";
import type { Scene } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";
import { createPlayer, type Player } from "./player";
import { createRunner, type Runner } from "./runner";
import type { Services } from "./services";
import type { ParamStore } from "./store";
import { createWhatIf, type WhatIf } from "./whatif";

export interface TranslationState extends WhatIf {
  runner: Runner;
  /** The same run without its what-if changes, while it has any. */
  unchangedRunner: Runner;
  scene: ReadonlySignal<Scene | null>;
  player: Player;
  hovered: ReadonlySignal<Place | null>;
  focus: ReadonlySignal<Focus | null>;
  /** The link was made with other weights under the same name. */
  otherWeights: ReadonlySignal<boolean>;
  hover(place: Place | null): void;
  /** Pins a place, and opens a part of it if one is given. Doing the same again removes the pin. */
  togglePin(place: Place | null, opening?: Opening): void;
  /** Pauses, and gives `changes` together with those that clear what referred to the old run. */
  forNewRun(changes: Partial<Params>): Partial<Params>;
  type(text: string): void;
  /** Keeps the user's own sentence, but replaces an example that is in another language. */
  chooseModel(name: string): void;
  /** Translates the output back, if there is a model for that. */
  swap(): void;
}

export interface TranslationOptions {
  /** While this is false, nothing is run. */
  enabled: ReadonlySignal<boolean>;
  recorded?: LiveTrace | null | undefined;
}

export function createTranslation(
  store: ParamStore,
  { engines, sceneOf }: Services,
  { enabled, recorded }: TranslationOptions,
): TranslationState {
  const { params, amend, navigate } = store;
  const { text, model, pin, weights, hypothesis, embed } = store.param;

  const backend = computed(() => (embed.value ? "cpu" : store.param.backend.value));
  const request = computed(() =>
    enabled.value && !isBlank(text.value)
      ? { model: model.value, spec: specOf(params.value) }
      : null,
  );
  const unchangedRequest = computed(() => {
    const changed = request.value;
    return changed && isChanged(changed.spec)
      ? { ...changed, spec: unchangedSpec(changed.spec.text, params.value) }
      : null;
  });
  const runner = createRunner(engines, request, backend, recorded);
  const unchangedRunner = createRunner(engines, unchangedRequest, backend);

  const node = computed(() =>
    runner.trace.value ? bestAfter(runner.trace.value, hypothesis.value) : 0,
  );
  const scene = computed(() => runner.trace.value && sceneOf(runner.trace.value, node.value));
  const player = createPlayer(
    store,
    computed(() => (scene.value?.timeline.stops.length ?? 1) - 1),
  );
  const hovered = signal<Place | null>(null);
  const focus = computed(
    () => scene.value && focusOf(scene.value, player.cursor.value, hovered.value ?? pin.value),
  );

  const fingerprint = computed(() => {
    if (!enabled.value) return null;
    const trace = runner.trace.value;
    const info =
      engines.models.ownModels.value[model.value] ??
      (trace?.model === model.value ? trace.info : null);
    return info?.fingerprint ?? null;
  });
  effect(() => {
    if (!weights.value && fingerprint.value) amend({ weights: fingerprint.value });
  });

  function forNewRun(changes: Partial<Params>): Partial<Params> {
    player.pause();
    hovered.value = null;
    store.linkFaults.value = { unread: [] };
    // What-if changes that name no position survive an edit of the sentence, but not a change of
    // model.
    const byModel = changes.model
      ? { ...NO_CHANGES, weights: null }
      : { weights: fingerprint.peek() };
    const open = params.peek().open === "handover" ? "handover" : null;
    return { ...NO_POSITIONS, open, ...byModel, ...changes };
  }

  return {
    ...createWhatIf(store, scene, player),
    runner,
    unchangedRunner,
    scene,
    player,
    hovered,
    focus,
    otherWeights: computed(
      () => Boolean(weights.value && fingerprint.value) && weights.value !== fingerprint.value,
    ),
    forNewRun,
    hover(place) {
      if (!samePlace(place, hovered.peek())) hovered.value = place;
    },
    togglePin(place, opening) {
      const now = params.peek();
      const wanted = { open: null, ...opening };
      const same = Object.entries(wanted).every(
        ([key, value]) => now[key as keyof Opening] === value,
      );
      amend(
        same && samePlace(now.pin, place) ? { pin: null, open: null } : { pin: place, ...wanted },
      );
    },
    type(typed) {
      if (typed !== text.peek()) amend(forNewRun({ text: typed }));
    },
    chooseModel(name) {
      if (name === model.peek()) return;
      const language = shipped(name)?.card.languages[0];
      const example = exampleFor(text.peek());
      const replacement = example && example.language !== language && firstExample(language);
      navigate(forNewRun({ model: name, ...(replacement && { text: replacement.text }) }));
    },
    swap() {
      const reverse = reverseOf(model.peek());
      const output = runner.busy.peek() ? "" : (runner.trace.peek()?.ranking?.[0]?.text ?? "");
      if (reverse) navigate(forNewRun({ model: reverse.name, text: output }));
    },
  };
}
