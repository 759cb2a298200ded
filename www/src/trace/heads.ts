// A Transformer's heads: one head's weights, and which head to show first.

import type { AttentionKind, Column, Config, SourceToken, Sublayer } from "../protocol/engine";

/** The layer and the head that are shown, in each of the three attentions. Both count from 0. */
export interface OpenHead {
  layer: number;
  head: number;
}

export interface Weights {
  /** The weights that were used. */
  weights: Float32Array | undefined;
  /** The model's own, where the run has changed them. */
  computed?: Float32Array | undefined;
}

export function layersOf({ layers, decoder_layers }: Config, kind: AttentionKind): number {
  return kind === "encoder" ? layers : (decoder_layers ?? layers);
}

/** One side may have fewer layers than the other, and then shows its last. */
export function layerIn(config: Config, kind: AttentionKind, layer: number): number {
  return Math.min(layer, layersOf(config, kind) - 1);
}

function sublayerOf(column: Column, kind: AttentionKind, layer: number): Sublayer | undefined {
  const found = column.layers[layer];
  return (kind === "cross" ? found?.cross_attention : found?.self_attention) ?? undefined;
}

/** One head's weights, for the query of `column`. */
export function headWeights(
  config: Config,
  column: Column | null | undefined,
  kind: AttentionKind,
  { layer, head }: OpenHead,
): Weights {
  const sublayer = column && sublayerOf(column, kind, layerIn(config, kind, layer));
  const [own, applied] = [sublayer?.weights, sublayer?.applied].map((all) => {
    const length = (all?.length ?? 0) / (config.heads ?? 1);
    return all?.subarray(head * length, (head + 1) * length);
  });
  const isChanged = applied?.some((weight, j) => weight !== own?.[j]);
  return isChanged ? { weights: applied, computed: own } : { weights: own };
}

/**
 * The head of cross-attention that is most like an alignment: for each word of the source, some
 * output gives it much of this head's weight. Many heads rest on the end mark, and so score little.
 * Only the upper half of the layers counts, since lower heads follow the token that was fed in.
 */
export function aligningHead(config: Config, source: SourceToken[], steps: Column[]): OpenHead {
  let best = { layer: 0, head: 0, score: 0 };
  const layers = layersOf(config, "cross");
  for (let layer = Math.floor(layers / 2); layer < layers; layer++) {
    for (let head = 0; head < (config.heads ?? 1); head++) {
      const most = new Float32Array(source.length);
      for (const step of steps) {
        const { weights, computed = weights } = headWeights(config, step, "cross", { layer, head });
        computed?.forEach((weight, j) => {
          if (source[j]?.span && weight > (most[j] ?? 0)) most[j] = weight;
        });
      }
      const score = most.reduce((sum, weight) => sum + weight, 0);
      if (score > best.score) best = { layer, head, score };
    }
  }
  return { layer: best.layer, head: best.head };
}
