// One sentence's run: its trace, its cursor, what is pointed at, and what the user can do to them.
// The Translate tab, the Compare tab, the lesson and each embedded figure have one each.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Level, NO_CHANGES, NO_POSITIONS, type Opening, type Params } from "../address/params";
import { isBlank, isChanged, specOf, unchangedSpec } from "../address/spec";
import { suitedTo } from "../sources/kinds";
import { type Focus, focusOf, openedStop } from "../trace/focus";
import { bestOf } from "../trace/hypotheses";
import { type Place, samePlace } from "../trace/place";
import type { Scene } from "../trace/scene";
import { type Stop, WHOLE } from "../trace/timeline";
import type { LiveTrace } from "../trace/trace";
import { createPlayer, type Player } from "./player";
import { followReference } from "./reference";
import { createRunner, type Runner } from "./runner";
import type { Services } from "./services";
import { createSourceLanguage, type SourceLanguage } from "./source-language";
import { backendOf, type ParamStore } from "./store";
import { createSwap } from "./swap";
import { createWhatIf, type WhatIf } from "./whatif";

export interface TranslationState extends WhatIf {
  runner: Runner;
  /** The same run without its what-if changes, while it has any. */
  unchangedRunner: Runner;
  scene: ReadonlySignal<Scene | null>;
  /** The run's stops. The simpler levels have one more, at which they show the whole run. */
  stops: ReadonlySignal<Stop[]>;
  player: Player;
  hovered: ReadonlySignal<Place | null>;
  /** The pin, while it lights the pictures. */
  pinned: ReadonlySignal<Place | null>;
  focus: ReadonlySignal<Focus | null>;
  /** The stop that the caption names. At the simpler levels, a pin on an output opens its step. */
  shownStop: ReadonlySignal<number>;
  /** The link was made with other weights under the same name. */
  otherWeights: ReadonlySignal<boolean>;
  sourceLanguage: SourceLanguage;
  hover(place: Place | null): void;
  /** Pins a place, and opens a part of it if one is given. Doing the same again removes the pin. */
  togglePin(place: Place | null, opening?: Opening): void;
  /**
   * Pauses, and gives `changes` together with those that clear what referred to the old run. A new
   * model keeps the user's own sentences, but gets examples that it reads.
   */
  forNewRun(changes: Partial<Params>): Partial<Params>;
  type(text: string): void;
  chooseModel(name: string): void;
  /** Shows another level, with a place pinned if one is given. */
  zoom(level: Level, place?: Place | null): void;
  /** Translates the output back, if there is a model for that. It never empties the box. */
  swap(): void;
}

export interface TranslationOptions {
  /** While this is false, nothing is run. */
  enabled: ReadonlySignal<boolean>;
  recorded?: LiveTrace | null | undefined;
  /** Until the user chooses a model, the language that they type chooses it. */
  followsLanguage?: boolean;
}

export function createTranslation(
  store: ParamStore,
  { engines, sceneOf, modelOf }: Services,
  { enabled, recorded, followsLanguage }: TranslationOptions,
): TranslationState {
  const { params, amend, navigate } = store;
  const { text, model, pin, weights, hypothesis, head } = store.param;

  const backend = backendOf(store);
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
    runner.trace.value ? bestOf(runner.trace.value, hypothesis.value) : 0,
  );
  const scene = computed(
    () => runner.trace.value && sceneOf(runner.trace.value, node.value, head.value),
  );
  const hovered = signal<Place | null>(null);
  const pinned = computed(() => (pin.value?.passed ? null : pin.value));
  const { level, view, large } = store.param;
  const rests = computed(
    () => level.value !== "numbers" && view.value === "network" && !large.value,
  );
  const stops = computed(() =>
    scene.value ? [...scene.value.timeline.stops, ...(rests.value ? [WHOLE] : [])] : [],
  );
  const player: Player = createPlayer(
    store,
    computed(() => Math.max(0, stops.value.length - 1)),
    {
      // The picture follows the cursor, whatever was pointed at.
      onMove() {
        hovered.value = null;
        const { open, pin } = params.peek();
        return { pin: open && pin && { ...pin, passed: true } };
      },
      shown: () => shownStop.peek(),
    },
  );
  const focus = computed(
    () => scene.value && focusOf(scene.value, player.cursor.value, hovered.value ?? pinned.value),
  );
  const shownStop = computed(() =>
    rests.value && scene.value && focus.value
      ? openedStop(scene.value, focus.value, pinned.value)
      : player.cursor.value,
  );

  const fingerprint = computed(() => {
    if (!enabled.value) return null;
    const info = engines.models.ownModels.value[model.value] ?? runner.trace.value?.info;
    return info?.fingerprint ?? null;
  });
  effect(() => {
    if (!weights.value && fingerprint.value) amend({ weights: fingerprint.value });
  });

  function sentencesFor(name: string): Partial<Params> {
    const chosen = modelOf(name);
    const { text, other } = params.peek();
    return { text: suitedTo(chosen, text), other: other && suitedTo(chosen, other) };
  }

  function forNewRun(changes: Partial<Params>): Partial<Params> {
    player.pause();
    hovered.value = null;
    store.linkFaults.value = { unread: [] };
    // What-if changes that name no position survive an edit of the sentence, but not a change of
    // model.
    const byModel = changes.model
      ? { ...NO_CHANGES, ...sentencesFor(changes.model), weights: null, head: null }
      : { weights: fingerprint.peek() };
    const open = params.peek().open === "handover" ? "handover" : null;
    return { ...NO_POSITIONS, open, ...byModel, ...changes };
  }

  const referenceFor = followReference();
  const sourceLanguage = createSourceLanguage(
    store,
    engines.dictionaries,
    followsLanguage ? (model) => amend(forNewRun({ model, text: text.peek() })) : undefined,
  );

  return {
    sourceLanguage,
    ...createWhatIf(store, scene, unchangedRunner.trace, player),
    swap: createSwap(store, runner, scene, (changes) => navigate(forNewRun(changes))),
    runner,
    unchangedRunner,
    scene,
    stops,
    player,
    hovered,
    pinned,
    focus,
    shownStop,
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
      const again = same && samePlace(now.pin, place) && !now.pin?.passed;
      // The inspector may replace what is under the mouse, which then never reports that it left.
      hovered.value = null;
      amend(
        again
          ? { pin: null, open: null }
          : { pin: place && { ...place }, ...wanted, ...(opening && { large: false }) },
      );
    },
    zoom(to, place) {
      hovered.value = null;
      navigate({ level: to, ...(place && { pin: { ...place }, open: null }) });
    },
    type(typed) {
      const reference = referenceFor(params.peek(), typed);
      sourceLanguage.typed(typed);
      if (typed !== text.peek()) amend(forNewRun({ text: typed, reference }));
    },
    chooseModel(name) {
      sourceLanguage.chosen();
      if (name !== model.peek()) navigate(forNewRun({ model: name }));
    },
  };
}
