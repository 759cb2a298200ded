// One sentence on what happens at the cursor, with this run's words and numbers.

import type { ComponentChildren, JSX } from "preact";
import { peak } from "../../trace/picture";
import type { Scene } from "../../trace/scene";
import type { Phase, Stop } from "../../trace/timeline";
import { EOS } from "../../trace/words";
import { count, percent } from "../format";

type Parts = [heading: string, sentence: ComponentChildren];

const source = (scene: Scene, j: number): JSX.Element => (
  <b class="encoder">{scene.sourceLabels[j]}</b>
);
const output = (scene: Scene, i: number): JSX.Element => (
  <b class="decoder">{scene.outputLabels[i] ?? "<sos>"}</b>
);

function tokens(scene: Scene): Parts {
  const order = scene.config.reversed ? " This model reads them last to first." : "";
  const length = scene.sourceLabels.length;
  return [
    "Tokens.",
    <>
      The sentence is cut into{" "}
      <b class="encoder">
        {length - 2} {length === 3 ? "token" : "tokens"}
      </b>
      , and {source(scene, 0)} and {source(scene, length - 1)} mark its start and end.{order}
    </>,
  ];
}

function encode(scene: Scene, { source: j, layer, backward }: Stop & { kind: "encode" }): Parts {
  const { bidirectional, layers, hidden } = scene.config;
  const length = scene.sourceLabels.length;
  const pass = bidirectional
    ? `${backward ? " backward" : " forward"}${layers > 1 ? `, layer ${layer + 1}` : ""}`
    : "";
  const input = bidirectional && layer > 0 ? `layer ${layer}'s two states for` : "the embedding of";
  const before = backward ? j + 1 : j - 1;
  const state =
    before < 0 || before >= length ? (
      "a state of zeros"
    ) : (
      <>its state after {source(scene, before)}</>
    );
  const deep = !bidirectional && layers > 1 ? ` in each of its ${layers} layers` : "";
  return [
    `Encode${pass}, token ${j + 1} of ${length}.`,
    <>
      The encoder mixes {input} {source(scene, j)} with {state}, and gets a new state of{" "}
      {count(hidden)} numbers{deep}.
    </>,
  ];
}

function handover({ config, picture }: Scene): Parts {
  const changed = picture.spec.changes.handover;
  if (changed) {
    const instead = changed === "zero" ? "all zeros" : `the one that “${changed.donor}” hands over`;
    return [
      "Hand over.",
      <>
        The <b class="decoder">decoder's first state</b> was changed: it is {instead}.
      </>,
    ];
  }
  const states = config.cell === "lstm" ? "state and cell state" : "state";
  const deep = config.layers > 1 ? ", layer by layer" : "";
  const after = {
    initial: "The decoder is told nothing else about the sentence.",
    fixed: "The encoder's summary is also the context at every step.",
    attention: "Every token's state stays in reach of attention.",
  };
  const from = config.bidirectional
    ? `The final ${states} of each direction pass through a small layer to become`
    : `The encoder's final ${states} become${config.cell === "lstm" ? "" : "s"}`;
  return [
    "Hand over.",
    <>
      {from} the <b class="decoder">decoder's first state</b>
      {deep}. {after[config.context]}
    </>,
  ];
}

/** Why the token was taken, where that needs saying, or else what follows from it. */
function sequel({ outputs, forced, picture }: Scene, i: number): string {
  const node = outputs[i]?.node;
  if (forced[i]) return "You forced it.";
  if (node?.token.id === EOS && node.fate !== "pruned") return "That ends the translation.";
  if (node?.fate === "cut_off") return "The step limit ends the translation here.";
  if (picture.ranking && i === outputs.length - 1) return "The search went no further this way.";
  if (node?.token.rank === 1) return "That token is its next input.";
  if (forced.includes(true, i)) return "It stays, to lead to the token that you forced.";
  return `It is not the likeliest token, but ${picture.spec.sampling ? "it was drawn" : "the search takes it"}.`;
}

function decode(scene: Scene, phase: Phase, i: number): ComponentChildren {
  const { step, node, weights } = scene.outputs[i] ?? {};
  if (!step || !node) return null;
  const j = weights ? peak(weights) : 0;
  const share = weights && (
    <>
      <b class="attention">{percent(weights[j] ?? 0)} of its attention</b> on {source(scene, j)}
    </>
  );
  if (phase === "attend" && step.attention?.applied) {
    return (
      <>The decoder scores each source state, but the weights were changed: it now has {share}.</>
    );
  }
  if (phase === "attend") {
    return (
      <>
        The decoder scores each source state against its own, and puts {share}. The weighted sum is
        the context.
      </>
    );
  }
  if (phase === "update") {
    const context = step.context && (
      <>
        {" "}
        and{" "}
        {weights ? (
          <b class="attention">the context</b>
        ) : (
          <b class="encoder">the same context as always</b>
        )}
      </>
    );
    return (
      <>
        The decoder mixes {i > 0 ? "its last output, " : "the start token, "}
        {output(scene, i - 1)},{context} with its state, and gets a new state.
      </>
    );
  }
  return (
    <>
      {share ? <>With {share}, the</> : "The"} decoder gives {output(scene, i)} a probability of{" "}
      {percent(Math.exp(node.token.log_p))}. {sequel(scene, i)}
    </>
  );
}

function parts(scene: Scene, stop: Stop): Parts {
  switch (stop.kind) {
    case "tokens":
      return tokens(scene);
    case "encode":
      return encode(scene, stop);
    case "handover":
      return handover(scene);
    default: {
      const verb = { attend: "Attend", update: "Update", predict: "Predict" }[stop.kind];
      return [`${verb}, output ${stop.output + 1}.`, decode(scene, stop.kind, stop.output)];
    }
  }
}

export function stopName(scene: Scene, stop: Stop): string {
  return parts(scene, stop)[0];
}

export function Caption({ scene, stop }: { scene: Scene; stop: Stop }): JSX.Element {
  const [heading, sentence] = parts(scene, stop);
  return (
    <>
      <strong>{heading}</strong> {sentence}
    </>
  );
}
