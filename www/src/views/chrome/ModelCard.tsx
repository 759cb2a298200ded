// A model's description, from its configuration and from whichever keys its card has.

import type { JSX } from "preact";
import { describeModel } from "../../families";
import { count } from "../../language/format";
import type { Config } from "../../protocol/engine";
import { useWording } from "../../state/context";
import { cardRows } from "./card";

export function ModelCard({
  config,
  card,
  fingerprint,
}: {
  config: Config;
  card: unknown;
  fingerprint?: string;
}): JSX.Element {
  const t = useWording();
  const { paper, encoder } = describeModel(t, config);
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
    ...cardRows(t, card),
    ...(fingerprint ? [[t("Fingerprint"), fingerprint]] : []),
  ];
  return (
    <dl class="facts">
      {rows.map(([term, value], index) => (
        <div key={index}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
