// What-if changes. Each goes into the parameters, and the run is made again.

import type { ReadonlySignal } from "@preact/signals";
import { NO_CHANGES, type Params } from "../address/params";
import { idsOf, startsWith } from "../trace/hypotheses";
import type { Scene } from "../trace/scene";
import type { Player } from "./player";
import type { ParamStore } from "./store";

export interface WhatIf {
  /** Pauses, and changes any parameters. */
  change(changes: Partial<Params>): void;
  /** Forces `tokens` at output `i`, and drops whatever was forced at or after `i`. */
  force(i: number, tokens: number[]): void;
  setWeight(i: number, source: number, weight: number): void;
  toggleHidden(source: number): void;
  undoAll(): void;
}

export function createWhatIf(
  { params, amend }: ParamStore,
  scene: ReadonlySignal<Scene | null>,
  player: Player,
): WhatIf {
  function change(changes: Partial<Params>): void {
    player.pause();
    amend(changes);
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
    const kept = params
      .peek()
      .attend.filter(
        (set) =>
          !(set.source === source && set.prefix.length === i && startsWith(prefix, set.prefix)),
      );
    // The change may cost this hypothesis its lead, and it should stay on screen all the same.
    const hypothesis = params.peek().beam > 1 ? prefix : [];
    change({
      attend: [...kept, { prefix, source, weight: Math.round(100 * weight) / 100 }],
      hypothesis,
    });
  }

  function toggleHidden(source: number): void {
    const { hide } = params.peek();
    change({ hide: hide.includes(source) ? hide.filter((j) => j !== source) : [...hide, source] });
  }

  function undoAll(): void {
    change({ ...NO_CHANGES, hypothesis: [] });
  }

  return { change, force, setWeight, toggleHidden, undoAll };
}
