// Holding several attention weights of one step at once.
//
// The engine applies a step's `attend` entries in order, and each rescales all the other weights,
// those set before it too. The page therefore writes entries whose result is what the user set.

import type { SetWeight } from "../protocol/engine";

/** Weights by source position, in the order in which they were set. */
type Held = Map<number, number>;

/** As many decimals as a link keeps. */
const rounded = (weight: number): number => Number(Math.min(1, weight).toFixed(6));

function isAfter(prefix: number[], set: SetWeight): boolean {
  return String(set.prefix) === String(prefix);
}

/**
 * The entries that end in `held`, whatever the model computed. All positions but the first go to 0,
 * and each is then set to its share of what the later ones leave.
 */
function entriesFor(prefix: number[], held: Held): SetWeight[] {
  const sets = [...held].map(([source, weight]) => ({ prefix, source, weight }));
  const shares = sets.map((set, index) => {
    const left = sets.slice(index + 1).reduce((rest, { weight }) => rest - weight, 1);
    return { ...set, weight: set.weight > 0 && left > 0 ? rounded(set.weight / left) : 0 };
  });
  return [...sets.slice(1).map((set) => ({ ...set, weight: 0 })), ...shares];
}

/**
 * The inverse of `entriesFor`. A link may hold other entries, whose result depends on the model's
 * weights; a position then has the weight that was asked for.
 */
function heldAfter(prefix: number[], attend: SetWeight[]): Held {
  const held: Held = new Map();
  for (const { source, weight } of attend.filter((set) => isAfter(prefix, set))) {
    if (held.get(source) === 0) for (const [j, each] of held) held.set(j, each * (1 - weight));
    held.delete(source);
    held.set(source, weight);
  }
  return new Map([...held].map(([j, weight]) => [j, Number(weight.toFixed(4))]));
}

function replaced(attend: SetWeight[], prefix: number[], held: Held): SetWeight[] {
  return [...attend.filter((set) => !isAfter(prefix, set)), ...entriesFor(prefix, held)];
}

/** The step's other set weights stay. Only if all would sum to over 1 do they give way. */
export function withWeight(
  attend: SetWeight[],
  { prefix, source, weight }: SetWeight,
): SetWeight[] {
  const others = [...heldAfter(prefix, attend)].filter(([j]) => j !== source);
  const total = others.reduce((sum, [, each]) => sum + each, 0);
  const scale = total > 1 - weight ? (1 - weight) / total : 1;
  const kept: Held = new Map(others.map(([j, each]) => [j, scale * each]));
  return replaced(attend, prefix, kept.set(source, weight));
}

export function withoutWeight(attend: SetWeight[], { prefix, source }: SetWeight): SetWeight[] {
  const held = heldAfter(prefix, attend);
  held.delete(source);
  return replaced(attend, prefix, held);
}

/** One entry for each step and position, with the weight that it holds. */
export function heldWeights(attend: SetWeight[]): SetWeight[] {
  const prefixes = new Map(attend.map(({ prefix }) => [String(prefix), prefix]));
  return [...prefixes.values()].flatMap((prefix) =>
    [...heldAfter(prefix, attend)]
      .sort(([a], [b]) => a - b)
      .map(([source, weight]) => ({ prefix, source, weight })),
  );
}
