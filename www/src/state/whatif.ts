// Interfering with the run. Each change goes into the link, and the run is made again.

import { computed } from "@preact/signals";
import { idsOf, startsWith } from "../trace/picture";
import { amend, link } from "./address";
import { type Link, UNCHANGED } from "./link";
import { createRunner } from "./runner";
import { isChanged, plainSpec } from "./spec";
import { backend, order, player, scene } from "./translate";

/** The same run with nothing changed, while anything is. */
export const earlier = createRunner(
  computed(() => {
    const changed = order.value;
    return changed && isChanged(changed.spec)
      ? { ...changed, spec: plainSpec(changed.spec.text, link.value) }
      : null;
  }),
  backend,
);

export function change(changes: Partial<Link>): void {
  player.pause();
  amend(changes);
}

/** The tokens before output `i` of the hypothesis on screen. */
function prefixAt(i: number): number[] {
  return idsOf(scene.peek()?.outputs.slice(0, i) ?? []);
}

/** Whatever was forced from here on led somewhere else, and goes. */
export function force(i: number, tokens: number[]): void {
  const before = link
    .peek()
    .force.flatMap(({ prefix, tokens }) =>
      prefix.length < i ? [{ prefix, tokens: tokens.slice(0, i - prefix.length) }] : [],
    );
  change({ force: [...before, { prefix: prefixAt(i), tokens }], hypothesis: [] });
}

export function setWeight(i: number, source: number, weight: number): void {
  const prefix = prefixAt(i);
  const kept = link
    .peek()
    .attend.filter(
      (set) =>
        !(set.source === source && set.prefix.length === i && startsWith(prefix, set.prefix)),
    );
  // The change may cost this hypothesis its lead, and it should stay on screen all the same.
  const hypothesis = link.peek().beam > 1 ? prefix : [];
  change({
    attend: [...kept, { prefix, source, weight: Math.round(100 * weight) / 100 }],
    hypothesis,
  });
}

export function toggleHidden(source: number): void {
  const { hide } = link.peek();
  change({ hide: hide.includes(source) ? hide.filter((j) => j !== source) : [...hide, source] });
}

export function undoAll(): void {
  change({ ...UNCHANGED, hypothesis: [] });
}
