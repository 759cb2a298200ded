// The likeliest tokens at the output in focus.

import type { JSX } from "preact";
import type { Focus } from "../../trace/focus";
import type { Scene } from "../../trace/scene";
import { tokenLabel } from "../../trace/words";
import { count, percent } from "../format";

const SHOWN = 5;

function Candidates({ scene, focus }: { scene: Scene; focus: Focus }): JSX.Element {
  const i = focus.output;
  const output =
    i !== undefined && scene.timeline.decodes("predict", i) <= focus.cursor && scene.outputs[i];
  if (!output) {
    const until =
      i === undefined
        ? "The decoder has not started."
        : `Output ${i + 1} has not been predicted yet.`;
    return <p class="empty">{until} Its probabilities appear here at each “Predict” step.</p>;
  }
  const taken = output.node.token;
  const top = output.step.top.slice(0, SHOWN);
  // A beam may take a token from further down; it is always listed.
  const listed = top.some(({ id }) => id === taken.id) ? top : [...top.slice(0, -1), taken];
  return (
    <ol class="candidates">
      {listed.map(({ id, text, log_p }) => (
        <li key={id} class={id === taken.id ? "taken" : ""}>
          <span class="word">{tokenLabel(text)}</span>
          <span class="meter">
            <span style={{ width: `${100 * Math.exp(log_p)}%` }} />
          </span>
          <span class="share">{percent(Math.exp(log_p), 1)}</span>
        </li>
      ))}
    </ol>
  );
}

export function NextToken({
  scene,
  focus,
}: {
  scene: Scene | null;
  focus: Focus | null;
}): JSX.Element {
  return (
    <figure class="card next-token" aria-label="Next token">
      <header>
        <h2>Next token</h2>
        {scene && (
          <span class="note">
            {SHOWN} of {count(scene.config.target_vocab)}
          </span>
        )}
      </header>
      {scene && focus && <Candidates scene={scene} focus={focus} />}
    </figure>
  );
}
