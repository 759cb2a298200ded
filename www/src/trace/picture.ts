// A trace as the page holds it: possibly still growing, and with the engine that made it.

import type {
  Encoding,
  Event,
  ModelInfo,
  Node,
  Outcome,
  Round,
  RunSpec,
  Step,
} from "../protocol/engine";
import type { EngineKind } from "../protocol/messages";

interface Origin {
  model: string;
  info: ModelInfo;
  spec: RunSpec;
  engine: EngineKind;
  stepMs: number;
}

export interface Picture extends Origin {
  encoding: Encoding;
  rounds: Round[];
  /** `null` until the search is over. */
  ranking: Outcome[] | null;
}

export function grown(picture: Picture | null, event: Event, origin: Origin): Picture {
  if ("encoding" in event)
    return { ...origin, encoding: event.encoding, rounds: [], ranking: null };
  if (!picture) throw new Error("a run starts with its encoding");
  return "round" in event
    ? { ...picture, ...origin, rounds: [...picture.rounds, event.round] }
    : { ...picture, ranking: event.ranking };
}

/** One output position of a hypothesis: the decoder's step, and the token that was taken from it. */
export interface Output {
  step: Step;
  node: Node;
}

/** The node of the best hypothesis so far. */
export function leader(picture: Picture): number {
  return picture.ranking?.[0]?.node ?? picture.rounds.at(-1)?.beam[0] ?? 0;
}

/** The outputs that lead to a node. */
export function pathTo(picture: Picture, last: number): Output[] {
  const path: Output[] = [];
  let id = last;
  for (const round of picture.rounds.toReversed()) {
    const node = round.nodes.find((each) => each.id === id);
    const step = node && round.steps.find((each) => each.node === node.parent);
    if (!node || !step) continue;
    path.push({ step, node });
    id = node.parent;
  }
  return path.reverse();
}

/** The index of the largest value. */
export function peak(values: Float32Array): number {
  return values.indexOf(Math.max(...values));
}
