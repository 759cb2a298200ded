// What the Train tab shows until there is a curve to draw: what is to be learned.

import type { JSX } from "preact";
import { useWording } from "../../state/context";
import { useTraining } from "../../train/session";

const SHOWN = 5;

export function Task(): JSX.Element {
  const t = useWording();
  const { corpus } = useTraining().pairs.value;
  return (
    <div class="task" data-picture>
      <p>{t("A new model knows nothing. It must learn this task from examples like these.")}</p>
      <ul aria-label={t("Pairs")}>
        {corpus?.pairs.slice(0, SHOWN).map(({ source, target }, index) => (
          <li key={index}>
            <b class="encoder">{source}</b>
            <span aria-hidden="true">→</span>
            <b class="decoder">{target}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
