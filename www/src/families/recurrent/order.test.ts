import { expect, test } from "vitest";
import { wordingIn } from "../../language/wording";
import { buildScene } from "../../trace/scene";
import { cellAt } from "./cells";
import { RECURRENT } from "./index";
import { layOutNetwork } from "./layout/network";
import { wiresOf } from "./layout/wiring";

const t = wordingIn("en");
const MODELS = {
  bahdanau: {},
  luong: { attends: "after", score: "dot" },
  feeding: { attends: "after", score: "general", input_feeding: true },
};

/** A run that puts out "x" and "y", and whose steps have the parts that the engine gives them. */
function sceneOf(options) {
  const config = { cell: "gru", layers: 1, hidden: 1, context: "attention", ...options };
  const one = Float32Array.of(1);
  const cells = [{ state: one, gates: [] }];
  const rounds = ["x", "y"].map((text, i) => ({
    nodes: [{ id: i + 1, parent: i, token: { id: 4, text, log_p: -1, rank: 1 } }],
    steps: [
      {
        node: i,
        cells,
        embedding: one,
        context: one,
        attention: { weights: one },
        ...(config.attends && { attentional: one }),
        ...(config.input_feeding && { input_feed: one }),
      },
    ],
  }));
  const trace = {
    info: { config, marks_words: [false, false] },
    spec: { text: "a", changes: { forced: [] } },
    encoding: { tokens: [{ text: "a", span: [0, 1] }], handover: cells },
    rounds,
  };
  return buildScene(trace, 2, RECURRENT.timeline);
}

const textOf = (node) => {
  if (Array.isArray(node)) return node.map(textOf).join("");
  return node?.props ? textOf(node.props.children) : node || "";
};

test.each([
  ["bahdanau", "y→cell c→cell s→y", ["embedding", "context"], "x, and the context with"],
  ["luong", "y→cell s→c sum→c s→s̃ c→s̃ s̃→y", ["embedding"], "x, with its state"],
  [
    "feeding",
    "y→cell s̃→cell s→c sum→c s→s̃ c→s̃ s̃→y",
    ["embedding", "attentional"],
    "x, and its last attentional state with",
  ],
])(
  "the drawing, the inspector and the caption agree on what %s reads",
  (name, wires, inputs, said) => {
    const scene = sceneOf(MODELS[name]);
    const layout = layOutNetwork(scene, 800, 450, () => 10);
    expect(wiresOf(layout, scene.config, 1).map((wire) => wire.name)).toEqual(wires.split(" "));
    expect(cellAt(scene, { output: 1 }, 0, 0).inputs.map(({ from }) => from)).toEqual(inputs);
    expect(textOf(RECURRENT.caption(t, scene, { kind: "update", output: 1 }))).toContain(said);
  },
);

test("with input feeding, the first step reads zeros, and no arrow feeds it", () => {
  const scene = sceneOf(MODELS.feeding);
  const wires = wiresOf(
    layOutNetwork(scene, 800, 450, () => 10),
    scene.config,
    0,
  );
  expect(wires.map(({ name }) => name)).not.toContain("s̃→cell");
  expect(textOf(RECURRENT.caption(t, scene, { kind: "update", output: 0 }))).toContain("of zeros");
});

test("the model card tells the three apart", () => {
  const paper = (options) => RECURRENT.describe(t, sceneOf(options).config).paper;
  expect(Object.values(MODELS).map(paper)).toEqual([
    "Bahdanau et al. 2015",
    "Luong et al. 2015, dot score",
    "Luong et al. 2015, general score, input feeding",
  ]);
});
