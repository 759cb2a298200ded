// A model's description, from its configuration and from whichever keys its card has.

import type { JSX } from "preact";
import { describeModel } from "../../families";
import { count } from "../../language/format";
import type { Phrase } from "../../language/phrases";
import type { Config } from "../../protocol/engine";
import { useWording } from "../../state/context";

const TERMS: Record<string, Phrase> = {
  trained_on: "Trained on",
  bleu: "BLEU",
  parameters: "Parameters",
  epochs: "Epochs",
};

function plain(value: unknown): string {
  if (typeof value === "number") return count(value);
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key.replace(/^beam(\d+)$/, "beam $1")}: ${plain(inner)}`)
    .join(Object.values(value).some((inner) => typeof inner === "object") ? "\n" : ", ");
}

export function ModelCard({ config, card }: { config: Config; card: unknown }): JSX.Element {
  const t = useWording();
  const { paper, encoder } = describeModel(t, config);
  const own =
    typeof card === "object" && card !== null ? Object.entries(card) : [[t("Card"), card] as const];
  const rows = [
    [t("After"), paper],
    [t("Encoder"), encoder],
    [
      t("Vocabulary"),
      t("{sources} tokens in, {targets} out", {
        sources: count(config.source_vocab),
        targets: count(config.target_vocab),
      }),
    ],
    ...own
      .filter(([key]) => key !== "name" && key !== "languages")
      .map(([key, value]) => [
        Object.hasOwn(TERMS, key) ? t.worded(TERMS)[key] : key,
        plain(value),
      ]),
  ];
  return (
    <dl class="facts">
      {rows.map(([term, value], index) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd lang={index > 2 ? "en" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
