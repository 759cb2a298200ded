// A model's description, from its architecture and from whichever keys its card has.

import type { JSX } from "preact";
import type { Described } from "../../engine/catalogue";
import { describeModel } from "../../families";
import { count } from "../../language/format";
import { useWording } from "../../state/context";
import { cardRows, type Row } from "./card";

/** A value of more lines than this is folded. */
const MOST_LINES = 3;

function Value({ text }: { text: string }): JSX.Element {
  const t = useWording();
  const lines = text.split("\n");
  if (lines.length <= MOST_LINES) return <dd>{text}</dd>;
  return (
    <dd>
      <details>
        <summary>{t("Show the list")}</summary>
        {/* A card's own words are in a language that the page does not know. */}
        {lines.map((line, index) => (
          <p key={index} lang="">
            {line}
          </p>
        ))}
      </details>
    </dd>
  );
}

export function ModelCard(model: Described & { fingerprint?: string }): JSX.Element {
  const t = useWording();
  const { paper, encoder } = describeModel(t, model);
  const { card, fingerprint } = model;
  const { source, target } = model.abilities;
  const rows: Row[] = [
    [t("After"), paper],
    [t("Encoder"), encoder],
    [
      t("Vocabulary"),
      "vocabulary" in source
        ? t("{sources} tokens in, {targets} out", {
            sources: count(source.vocabulary),
            targets: count(target.vocabulary),
          })
        : count(target.vocabulary),
    ],
    ...cardRows(t, card),
    ...(fingerprint ? [[t("Fingerprint"), fingerprint] satisfies Row] : []),
  ];
  return (
    <dl class="facts">
      {rows.map(([term, value], index) => (
        <div key={index}>
          <dt>{term}</dt>
          <Value text={value} />
        </div>
      ))}
    </dl>
  );
}
