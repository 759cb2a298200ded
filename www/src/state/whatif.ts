// What-if changes. Each goes into the parameters in a history entry of its own, and the run is made
// again.

import type { ReadonlySignal } from "@preact/signals";
import { NO_CHANGES, type Params } from "../address/params";
import { idsOf, leader, pathTo, startsWith } from "../trace/hypotheses";
import type { Scene } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";
import { changesBefore, keeping, withDependents } from "./dependents";
import type { Player } from "./player";
import type { ParamStore } from "./store";
import { heldWeights, withoutWeight, withWeight } from "./weights";

export interface WhatIf {
  /** Pauses, and changes any parameters so that Back undoes it. What depended on them goes too. */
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
  unchanged: ReadonlySignal<LiveTrace | null>,
  player: Player,
): WhatIf {
  function change(changes: Partial<Params>, gesture?: string): void {
    player.pause();
    navigate(withDependents(params.peek(), changes), gesture);
  }

  /** The tokens before output `i` of the hypothesis on screen. */
  function prefixAt(i: number): number[] {
    return idsOf(scene.peek()?.outputs.slice(0, i) ?? []);
  }

  /** If the unchanged run starts with the same tokens, no change has led to them. */
  function causesOf(prefix: number[]): string[] {
    const trace = unchanged.peek();
    const same = trace && startsWith(idsOf(pathTo(trace, leader(trace))), prefix);
    return same ? [] : changesBefore(params.peek(), prefix);
  }

  function force(i: number, tokens: number[]): void {
    const before = params
      .peek()
      .force.flatMap(({ prefix, tokens, ...rest }) =>
        prefix.length < i ? [{ ...rest, prefix, tokens: tokens.slice(0, i - prefix.length) }] : [],
      );
    const prefix = prefixAt(i);
    const after = causesOf(prefix);
    change({ force: [...before, { prefix, tokens, ...(after.length > 0 && { after }) }] });
  }

  function setWeight(i: number, source: number, weight: number): void {
    const prefix = prefixAt(i);
    const { attend } = params.peek();
    const set = { prefix, source, weight: Math.round(100 * weight) / 100 };
    const hypothesis = keeping(params.peek(), prefix);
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
    change(NO_CHANGES);
  }

  return { change, force, setWeight, setHidden, toggleHidden, setDonor, undoAll };
}
