// What-if changes. Each goes into the parameters in a history entry of its own, and the run is made
// again.

import type { ReadonlySignal } from "@preact/signals";
import { NO_CHANGES, type Params } from "../address/params";
import { idsOf } from "../trace/hypotheses";
import type { Scene } from "../trace/scene";
import type { Player } from "./player";
import type { ParamStore } from "./store";
import { heldWeights, withoutWeight, withWeight } from "./weights";

export interface WhatIf {
  /** Pauses, and changes any parameters so that Back undoes it. */
  change(changes: Partial<Params>): void;
  /** Forces `tokens` at output `i`, and drops whatever was forced at or after `i`. */
  force(i: number, tokens: number[]): void;
  setWeight(i: number, source: number, weight: number): void;
  /** Nothing happens if no position would be left. */
  setHidden(sources: number[], hidden: boolean): void;
  toggleHidden(source: number): void;
  /** Takes the first state from another sentence, as it is being typed. */
  setDonor(text: string): void;
  undoAll(): void;
}

export function createWhatIf(
  { params, navigate }: ParamStore,
  scene: ReadonlySignal<Scene | null>,
  player: Player,
): WhatIf {
  function change(changes: Partial<Params>, gesture?: string): void {
    player.pause();
    navigate(changes, gesture);
  }

  /** The tokens before output `i` of the hypothesis on screen. */
  function prefixAt(i: number): number[] {
    return idsOf(scene.peek()?.outputs.slice(0, i) ?? []);
  }

  function force(i: number, tokens: number[]): void {
    const before = params
      .peek()
      .force.flatMap(({ prefix, tokens }) =>
        prefix.length < i ? [{ prefix, tokens: tokens.slice(0, i - prefix.length) }] : [],
      );
    change({ force: [...before, { prefix: prefixAt(i), tokens }], hypothesis: [] });
  }

  function setWeight(i: number, source: number, weight: number): void {
    const prefix = prefixAt(i);
    const { attend, beam } = params.peek();
    const set = { prefix, source, weight: Math.round(100 * weight) / 100 };
    // The change may cost this hypothesis its lead, and it should stay on screen all the same.
    const hypothesis = beam > 1 ? prefix : [];
    change({ attend: withWeight(attend, set), hypothesis }, `weight ${prefix} ${source}`);
  }

  function setHidden(sources: number[], hidden: boolean): void {
    const { hide, attend } = params.peek();
    const others = hide.filter((j) => !sources.includes(j));
    // A hidden token can hold no weight.
    const theirOwn = heldWeights(attend).filter((set) => sources.includes(set.source));
    if (!hidden) change({ hide: others });
    else if (others.length + sources.length !== scene.peek()?.sourceLabels.length)
      change({ hide: [...others, ...sources], attend: theirOwn.reduce(withoutWeight, attend) });
  }

  function toggleHidden(source: number): void {
    setHidden([source], !params.peek().hide.includes(source));
  }

  function setDonor(text: string): void {
    change({ donor: text || null, zero: false }, "donor");
  }

  function undoAll(): void {
    change({ ...NO_CHANGES, hypothesis: [] });
  }

  return { change, force, setWeight, setHidden, toggleHidden, setDonor, undoAll };
}
