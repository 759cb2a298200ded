// The names of the rows at the Steps level.

import type { JSX } from "preact";
import type { Phrase } from "../../../language/phrases";
import { useWording } from "../../../state/context";
import { useDisplay } from "../../../widgets/display";
import { labelPlace, type StepsLayout } from "../../steps/layout";
import { type Name, RowNames } from "../../steps/RowNames";

interface Props {
  layout: StepsLayout;
  /** The alignment's lines stand in place of attention's rows. */
  aligned: boolean;
  /** The weights on screen are not what softmax gave. */
  changed: boolean;
}

export function TierNames({ layout, aligned, changed }: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const { tiers, gutter, downward } = layout;
  const { encoder, decoder } = tiers;
  const between = encoder &&
    decoder && { low: 0, high: 0, middle: (encoder.high + decoder.low) / 2 };
  const names: Name[] = [
    [tiers.text, "encoder", "Text"],
    [tiers.source && labelPlace(layout, "source", 0), "encoder", tiers.text ? "Token" : "Source"],
    [tiers.ids, "encoder", "Id"],
    [tiers.embedding, "encoder", "Embedding", "Embed."],
    [tiers.lower, "encoder", "Layer 1"],
    [encoder, "encoder", tiers.lower ? "Layer 2" : "Encoder"],
    [tiers.annotation, "encoder", "State"],
    [tiers.summary, "encoder", "One vector", "Vector"],
    [aligned && between, "attention", "Attention"],
    [!aligned && tiers.scores, "attention", "Score"],
    [!aligned && tiers.shares, "attention", changed ? "Changed" : "Softmax"],
    [!aligned && tiers.context, "attention", "Weighted sum", "Sum"],
    [decoder, "decoder", "Decoder"],
    [tiers.attentional, "decoder", "Attn. state", "State"],
    [tiers.output && labelPlace(layout, "output", 0), "decoder", "Output"],
  ];
  // Going downward, only the narrow columns of Luong's order need the short names.
  const fits = (name: Phrase): boolean =>
    downward ? !tiers.attentional : measure(t(name), "600 12px") < gutter - 14;
  return <RowNames layout={layout} names={names} fits={fits} />;
}
