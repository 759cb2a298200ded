import { expect, test } from "vitest";
import { recurrentModel } from "../../../../tests/unit/site";
import { wordingIn } from "../../language/wording";
import { buildScene } from "../../trace/scene";
import { layOutSteps } from "../steps/layout";
import { cellAt } from "./cells";
import { RECURRENT } from "./index";
import { layOutNetwork } from "./layout/network";
import { focusWiresOf, wiresOf } from "./layout/wiring";
import { decoderEdges } from "./steps/edges";
import { planTiers } from "./steps/plan";

const t = wordingIn("en");
const before = (predicts_from) => [
  { kind: "attention", score: "additive", order: { attends: "before", predicts_from } },
  ["attend", "update", "predict"],
];
const after = (score, input_feeding) => [
  { kind: "attention", score, order: { attends: "after", input_feeding } },
  ["update", "attend", "predict"],
];
const MODELS = {
  bahdanau: before("readout"),
  fixed: [{ kind: "fixed", predicts_from: "readout" }, ["update", "predict"]],
  fromState: before("state"),
  initial: [{ kind: "initial" }, ["update", "predict"]],
  luong: after("dot", false),
  feeding: after("general", true),
};

/** A run that puts out "x" and "y", and whose steps have the parts that the engine gives them. */
function sceneOf([context, phases]) {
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
        ...(context.order?.attends === "after" && { attentional: one }),
        ...(context.order?.input_feeding && { input_feed: one }),
      },
    ],
  }));
  const trace = {
    info: {
      ...recurrentModel(context, phases),
      marks: ["<sos>", "<eos>"],
      marks_words: [false, false],
    },
    spec: { text: "a", changes: { forced: [] } },
    encoding: { tokens: [{ text: "a", span: [0, 1] }], handover: cells },
    rounds,
  };
  return buildScene(trace, 2);
}

const textOf = (node) => {
  if (Array.isArray(node)) return node.map(textOf).join("");
  return node?.props ? textOf(node.props.children) : node || "";
};

test.each([
  ["bahdanau", "y→cell c→cell s→y", ["embedding", "context"], "x, and the context with"],
  ["luong", "y→cell sum→c s→s̃ c→s̃ s̃→y", ["embedding"], "x, with its state"],
  [
    "feeding",
    "y→cell s̃→cell sum→c s→s̃ c→s̃ s̃→y",
    ["embedding", "attentional"],
    "x, and its last attentional state with",
  ],
])(
  "the drawing, the inspector and the caption agree on what %s reads",
  (name, wires, inputs, said) => {
    const scene = sceneOf(MODELS[name]);
    const layout = layOutNetwork(scene, 800, 450, () => 10, planTiers);
    expect(wiresOf(layout, scene, 1).map((wire) => wire.name)).toEqual(wires.split(" "));
    expect(cellAt(scene, { output: 1 }, 0, 0).inputs.map(({ from }) => from)).toEqual(inputs);
    expect(textOf(RECURRENT.caption(t, scene, { kind: "update", output: 1 }))).toContain(said);
  },
);

test.each([
  ["bahdanau", "query c→cell s→s c→y s→y y→y y→cell", "query c→y y→y"],
  ["luong", "s→s query s→s̃ c→s̃ s̃→y y→cell", "query"],
  ["feeding", "s→s s̃→cell query s→s̃ c→s̃ s̃→y y→cell", "query"],
  ["fixed", "c→cell s→s c→y s→y y→y y→cell", "c→y y→y"],
  ["initial", "s→s s→y y→cell", ""],
  ["fromState", "query c→cell s→s s→y y→cell", "query"],
])("the step in focus has every edge that %s has, at both levels", (name, steps, numbers) => {
  const scene = sceneOf(MODELS[name]);
  const names = (edges) =>
    edges
      .map((edge) => edge.name)
      .sort()
      .join(" ");
  const sorted = (list) => list.split(" ").sort().join(" ");
  for (const width of [900, 370]) {
    const layout = layOutSteps(scene, { width, height: 450 }, () => 10, planTiers);
    expect(names(decoderEdges(scene, layout, 1, true))).toBe(sorted(steps));
  }
  expect(
    names(
      focusWiresOf(
        layOutNetwork(scene, 800, 450, () => 10, planTiers),
        scene,
        1,
      ),
    ),
  ).toBe(sorted(numbers));
});

test("the query leaves the last state in Bahdanau's order, and the new one in Luong's", () => {
  for (const [options, asking] of [
    [MODELS.bahdanau, 0],
    [MODELS.luong, 1],
  ]) {
    const scene = sceneOf(options);
    const layout = layOutSteps(scene, { width: 900, height: 450 }, () => 10, planTiers);
    const query = decoderEdges(scene, layout, 1, true).find(({ name }) => name === "query");
    expect(query.points[0]).toEqual(
      layout.at(layout.output.centres[asking], layout.tiers.decoder.low),
    );
  }
});

test("with input feeding, the first step reads zeros, and no arrow feeds it", () => {
  const scene = sceneOf(MODELS.feeding);
  const wires = wiresOf(
    layOutNetwork(scene, 800, 450, () => 10, planTiers),
    scene,
    0,
  );
  expect(wires.map(({ name }) => name)).not.toContain("s̃→cell");
  expect(textOf(RECURRENT.caption(t, scene, { kind: "update", output: 0 }))).toContain("of zeros");
});

test("the model card tells the three apart", () => {
  const paper = (options) => RECURRENT.describe(t, sceneOf(options)).paper;
  expect([MODELS.bahdanau, MODELS.luong, MODELS.feeding].map(paper)).toEqual([
    "Bahdanau et al. 2015",
    "Luong et al. 2015, dot score",
    "Luong et al. 2015, general score, input feeding",
  ]);
});
