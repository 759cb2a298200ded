// The Translate tab: its run, its cursor, its pointer, and what the user can do to them.

import { computed, effect, signal } from "@preact/signals";
import { reverseOf, shipped } from "../engine/catalogue";
import { exampleFor, firstExample } from "../examples/bank";
import { focusOf } from "../trace/focus";
import { leader } from "../trace/picture";
import { sceneOf } from "../trace/scene";
import { amend, linkKey, navigate, unread } from "./address";
import { type Link, type Place, samePlace } from "./link";
import { createPlayer } from "./player";
import { createRunner } from "./runner";

export const text = linkKey("text");
export const model = linkKey("model");
export const beam = linkKey("beam");
export const backend = linkKey("backend");
const step = linkKey("step");
const pin = linkKey("pin");
const weights = linkKey("weights");

/** Spaces and invisible characters make no token. */
const blank = computed(() => /^[\s\p{Cf}]*$/u.test(text.value));

export const runner = createRunner(
  computed(() =>
    blank.value ? null : { model: model.value, spec: { text: text.value, beam: beam.value } },
  ),
  backend,
);

export const scene = computed(() => {
  const picture = runner.picture.value;
  return picture && sceneOf(picture, leader(picture));
});

/** The finished translation of what is in the input, or else nothing. */
export const translation = computed(() =>
  runner.busy.value ? "" : (runner.picture.value?.ranking?.[0]?.text ?? ""),
);

const lastStop = computed(() => (scene.value?.timeline.stops.length ?? 1) - 1);
export const player = createPlayer(step, lastStop, (step) => amend({ step }));

export const hovered = signal<Place | null>(null);
export const focus = computed(
  () => scene.value && focusOf(scene.value, player.cursor.value, hovered.value ?? pin.value),
);

const fingerprint = computed(() => {
  const picture = runner.picture.value;
  return picture?.model === model.value ? picture.info.fingerprint : null;
});

/** The link was made with other weights under the same name. */
export const otherWeights = computed(
  () => Boolean(weights.value && fingerprint.value) && weights.value !== fingerprint.value,
);

effect(() => {
  if (!weights.value && fingerprint.value) amend({ weights: fingerprint.value });
});

/** What a new run leaves behind: places in the old one, and complaints about the old link. */
export function afresh(changes: Partial<Link>): Partial<Link> {
  player.pause();
  hovered.value = null;
  unread.value = [];
  return { step: null, pin: null, weights: changes.model ? null : fingerprint.peek(), ...changes };
}

export function type(typed: string): void {
  if (typed !== text.peek()) amend(afresh({ text: typed }));
}

/** The user's own sentence stays. An example in another language gives way to one in the model's. */
export function chooseModel(name: string): void {
  if (name === model.peek()) return;
  const language = shipped(name)?.card.languages[0];
  const example = exampleFor(text.peek());
  const replacement = example && example.language !== language && firstExample(language);
  navigate(afresh({ model: name, ...(replacement && { text: replacement.text }) }));
}

export function swap(): void {
  const reverse = reverseOf(model.peek());
  if (reverse) navigate(afresh({ model: reverse.name, text: translation.peek() }));
}

export function togglePin(place: Place): void {
  amend({ pin: samePlace(pin.peek(), place) ? null : place });
}
