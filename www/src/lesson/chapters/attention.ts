import type { Params } from "../../address/params";
import { decimal, percent } from "../../language/format";
import type { AttentionSums } from "../../protocol/engine";
import { farthestAhead } from "../../trace/crossing";
import { idsOf, peak } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { lettersOf } from "../../trace/words";
import {
  best,
  chain,
  decoded,
  encoded,
  first,
  predictions,
  second,
  share,
  sharpest,
  sizesOf,
  translationOf,
  written,
} from "../facts";
import { ALIGNING, SCORING, SUMMING, unglossed, WEIGHING } from "../parts";
import type { Chapter, StepData } from "../step";
import { NAMES } from "./copying";
import { DIRECTIONS } from "./encoder";

const CROSSING = "Ich habe gestern ein Buch gelesen.";

const read = ({ outputs }: Scene, i: number): number =>
  peak(outputs[i]?.weights ?? new Float32Array(1));

function opened({ scene }: StepData): Partial<Params> {
  return { step: scene.timeline.decodes("predict", second(scene)) };
}

const unitOf = ({ params, output }: StepData): number =>
  Math.min(params.unit, (output.step.context?.length ?? 1) - 1);

function states(data: StepData): number[] {
  return data.scene.trace.encoding.annotations.map((h) => h[unitOf(data)] ?? 0);
}

function sums(data: StepData): AttentionSums {
  const { step, weights } = data.output;
  return data.ask("attention", {
    scores: [...(step.attention?.scores ?? [])],
    weights: [...(weights ?? [])],
    states: states(data),
  });
}

/**
 * The three source positions with the most weight at the output that looks farthest ahead, in the source's order. Of a token
 * that is repeated, only the position with the most weight counts.
 */
function suspects({ scene }: StepData): number[] {
  const { outputs, sourceLabels } = scene;
  const weights = [...(outputs[farthestAhead(scene)]?.weights ?? [])];
  const ranked = weights.map((_, j) => j).sort((a, b) => (weights[b] ?? 0) - (weights[a] ?? 0));
  const labels = ranked.map((j) => sourceLabels[j]);
  const distinct = ranked.filter((j, rank) => labels.indexOf(sourceLabels[j]) === rank);
  return distinct.slice(0, 3).sort((a, b) => a - b);
}

/** At the sharpest output, all the weight goes to the token that the next output reads. */
function misleading({ unchanged }: StepData): { i: number; j: number; change: Partial<Params> } {
  const i = sharpest(unchanged);
  const later = read(unchanged, i + 1);
  const j = later === read(unchanged, i) ? (later + 1) % unchanged.sourceLabels.length : later;
  const prefix = idsOf(unchanged.outputs.slice(0, i));
  return { i, j, change: { attend: [{ prefix, source: j, weight: 1 }] } };
}

const misled = (data: StepData): Scene => data.run(misleading(data).change);

/** For the first source token: its largest weight, and the largest fall without it. */
function ofFirstToken({ scene, ask }: StepData): { weight: number; fall: number } {
  const query = { text: scene.trace.spec.text, output: idsOf(scene.outputs), sources: [1] };
  return {
    weight: Math.max(...scene.outputs.map(({ weights }) => weights?.[1] ?? 0)),
    fall: Math.max(...(ask("deletion", query).falls[0] ?? [0])),
  };
}

export const ATTENTION: Chapter = {
  title: { en: "Attention", zh: "注意力" },
  params: { text: "Der Hund schläft." },
  steps: [
    DIRECTIONS,
    {
      id: "looking",
      title: { en: "Looking back", zh: "回头看" },
      text: {
        en: `Attention keeps every state {h|j}, and not only the last one. For each output, the decoder makes a new context from these states.
          A wider line means a larger share of the context. To write {output}, it takes {weight} from {token}.
          A longer source now gives more states. So the source no longer has to fit into one vector.`,
        zh: `注意力保留每一个状态 {h|j}，而不只是最后一个。解码器为每个输出用这些状态重新调配上下文。
          线越粗，在上下文中的占比越大。写 {output} 时，有 {weight} 取自 {token}。
          现在源句越长，状态就越多。源句不必再装进一个向量里。`,
      },
      slide: {
        en: `For each output, the decoder makes a new context from all the states {h|j}. To write {output}, it takes {weight} from {token}.`,
        zh: `解码器为每个输出用全部状态 {h|j} 重新调配上下文。写 {output} 时，有 {weight} 取自 {token}。`,
      },
      parts: ALIGNING,
      walk: predictions,
    },
    {
      id: "scores",
      title: { en: "First, a score for each token", zh: "第一步：给每个词元打分" },
      text: {
        en: `How does the decoder choose the shares? It starts from its last state, {s|i−1}, which is called the query.
          A small network compares the query with each {h|j}, and gives a [score](score) {e|ij}. A high score means that position {j} is useful for output {i}. Here {highest} scores highest for {output}.
          The matrices {W} and {U} and the vectors {v} and {b} are learned.`,
        zh: `解码器怎样决定各个占比？它从自己的上一个状态 {s|i−1} 出发，这个状态叫查询。
          一个小网络把查询与每个 {h|j} 比较，给出[得分](score) {e|ij}。得分高，表示位置 {j} 对输出 {i} 有用。写 {output} 时，{highest} 得分最高。
          矩阵 {W}、{U} 和向量 {v}、{b} 都是学出来的。`,
      },
      slide: {
        en: `The query is the decoder’s last state. A small network compares it with each {h|j}, and gives a [score](score) {e|ij}. Here {highest} scores highest.`,
        zh: `查询是解码器的上一个状态。一个小网络把它与每个 {h|j} 比较，给出[得分](score) {e|ij}。这里 {highest} 得分最高。`,
      },
      aside: {
        en: `Some courses swap the letters {h} and {s}. Others follow Luong, and use the new state {s|i} as the query.
          In an encoder with several layers, only the top layer is scored. An LSTM's cell state is never scored.`,
        zh: `有的课程会对调字母 {h} 和 {s}。有的按 Luong 的做法，用新状态 {s|i} 作为查询。
          编码器有多层时，只有顶层参与打分。LSTM 的细胞状态从不参与。`,
      },
      parts: SCORING,
      pose: opened,
      facts: {
        highest: ({ scene, output }) =>
          encoded(scene.sourceLabels[best([...(output.step.attention?.scores ?? [])], (e) => e)]),
      },
      formula: {
        symbols: ["{e|ij} =", "{v} · tanh({W} {s|i−1} + {U} {h|j} + {b})"],
        code: "scores",
        shapes(data) {
          const { sources, hidden, annotation } = sizesOf(data);
          const [W, U] = [
            [hidden, hidden],
            [hidden, annotation],
          ];
          return { s: [hidden], h: [sources, annotation], W, U, v: [hidden], e: [sources] };
        },
        numbers({ scene, i, j, output }) {
          const before = scene.outputs[i - 1]?.step.cells ?? scene.trace.encoding.handover;
          return `${scene.sourceLabels[j]}: ${decimal(output.step.attention?.scores[j] ?? 0)} = v · tanh(W ${first(before.at(-1)?.state, 1)} +\u00a0U\u00a0${first(scene.trace.encoding.annotations[j], 1)}\u00a0+\u00a0b)`;
        },
      },
    },
    {
      id: "weights",
      title: { en: "Then, scores become weights", zh: "第二步：把得分变成权重" },
      text: {
        en: `We use softmax again, this time over the source positions. It turns the scores into [attention weights](weight) {α|ij}, which are positive and add up to one. For {output}, it gives {computed} to {token}.
          In the formula, {m} is the largest score. Subtracting it changes no weight, and keeps the numbers small.`,
        zh: `再用一次 softmax，这次是对源句的各个位置。它把得分变成[注意力权重](weight) {α|ij}：都是正数，总和为一。写 {output} 时，它给 {token} 的是 {computed}。
          公式中的 {m} 是最高分。减去它不会改变权重，只是让数值小一些。`,
      },
      slide: {
        en: `Softmax turns the scores into [attention weights](weight) {α|ij}, which add up to one. {m} is the largest score.`,
        zh: `Softmax 把得分变成[注意力权重](weight) {α|ij}，总和为一。{m} 是最高分。`,
      },
      parts: WEIGHING,
      pose: opened,
      // A weight that the student has set is applied after the softmax.
      facts: { computed: ({ output, j }) => share(output.step.attention?.weights[j]) },
      formula: {
        symbols: [
          "{α|ij} =",
          { fraction: ["exp({e|ij} − {m})", [{ sumOver: "k" }, "exp({e|ik} − {m})"]] },
        ],
        code: "weights",
        shapes: ({ scene: { sourceLabels } }) => ({
          e: [sourceLabels.length],
          alpha: [sourceLabels.length],
        }),
        numbers(data) {
          const { exponentials, total } = sums(data);
          const [own, weight] = [exponentials, data.output.step.attention?.weights].map((values) =>
            decimal(values?.[data.j] ?? 0, 3),
          );
          return `${weight} = ${own} / ${decimal(total, 3)}`;
        },
      },
    },
    {
      id: "context",
      title: { en: "Last, a weighted sum", zh: "第三步：加权求和" },
      text: {
        en: `Multiply each state by its weight, and add the results. The sum is this step's context, {c|i}. The numbers here show one of its {units} units.
          The context goes into the decoder's cell, as the fixed context did. It also helps to choose the output. The difference is that each output gets a new context.`,
        zh: `把每个状态乘以它的权重，再加起来，就是这一步的上下文 {c|i}。这里的数字是它 {units} 维中的一维。
          和固定上下文一样，它进入解码器的循环单元，也参与选择输出。区别在于：每个输出都有一个新的上下文。`,
      },
      slide: {
        en: `Multiply each state by its weight, and add. The sum is the context {c|i}. Each output gets a new one.`,
        zh: `把每个状态乘以它的权重再相加，就是上下文 {c|i}。每个输出都有一个新的上下文。`,
      },
      parts: SUMMING,
      pose: opened,
      facts: { units: ({ output }) => output.step.context?.length ?? 0 },
      formula: {
        symbols: [["{c|i} =", { sumOver: "j" }, "{α|ij} {h|j}"]],
        code: "context",
        shapes(data) {
          const { sources, annotation } = sizesOf(data);
          return { alpha: [sources], h: [sources, annotation], c: [annotation] };
        },
        numbers(data) {
          const { products, context } = sums(data);
          return `${decimal(context, 3)} = ${chain(
            products.map((product) => decimal(product, 3)),
            "+",
          )}`;
        },
      },
    },
    {
      id: "crossing",
      title: { en: "Where the lines cross", zh: "连线交叉的地方" },
      text: {
        en: `Attention does not have to move from left to right. German often puts its main verb at the end of the sentence, and English puts it near the start.`,
        zh: `注意力并不一定从左往右移动。德语常把主要动词放在句末，而英语把它放在靠前的位置。`,
      },
      slide: {
        en: `German often puts its main verb last. English puts it near the start.`,
        zh: `德语常把主要动词放在句末，英语则放在靠前的位置。`,
      },
      parts: ALIGNING,
      params: { text: CROSSING },
      pose: ({ scene }) => ({ pin: { output: farthestAhead(scene) } }),
      facts: {
        writing: ({ scene }) => decoded(scene.outputLabels[farthestAhead(scene)]),
        heaviest: ({ scene }) => encoded(scene.sourceLabels[read(scene, farthestAhead(scene))]),
        most: ({ scene }) =>
          share(Math.max(...(scene.outputs[farthestAhead(scene)]?.weights ?? [0]))),
      },
      question: {
        ask: {
          en: "To write {writing}, which token will it weigh most?",
          zh: "写 {writing} 时，它会给哪个词元最大的权重？",
        },
        options: (data) => suspects(data).map((j) => encoded(data.scene.sourceLabels[j])),
        answer: (data) => suspects(data).indexOf(read(data.scene, farthestAhead(data.scene))),
        explanation: {
          en: "{heaviest} gets {most}. Nobody told the model which words belong together. It learned to look there because that helps it to predict.",
          zh: "{heaviest} 得到 {most}。没有人告诉模型哪些词互相对应。它学会往那里看，是因为这有助于预测。",
        },
        pose: ({ scene }) => ({
          step: Math.max(0, scene.timeline.decodes("attend", farthestAhead(scene)) - 1),
        }),
        parts: unglossed(ALIGNING),
      },
    },
    {
      id: "alignment",
      title: { en: "All the weights at once", zh: "一次看全部权重" },
      text: {
        en: `Write each output's weights as one row of a table. This table is the [alignment](alignment). A stronger purple means a larger weight.
          Where the purple cells leave the diagonal, the word order has changed.
          Weight on a punctuation mark, <sos> or <eos> is normal. Their states also hold information about the whole sentence.`,
        zh: `把每个输出的权重写成表格中的一行，这张表就是[对齐](alignment)。紫色越浓，权重越大。
          紫色格子偏离对角线的地方，就是语序变了。
          权重落在标点、<sos> 或 <eos> 上很正常。它们的状态同样包含整个句子的信息。`,
      },
      slide: {
        en: `The [alignment](alignment) is a table with one row of weights for each output. Where it leaves the diagonal, the word order has changed.`,
        zh: `[对齐](alignment)是一张表，每个输出的权重占一行。偏离对角线的地方，就是语序变了。`,
      },
      params: { text: CROSSING, panel: "alignment" },
      pose: () => ({ pin: { output: 0 } }),
      facts: {
        opening: ({ scene }) => decoded(scene.outputLabels[0]),
        heaviest: ({ scene }) => encoded(scene.sourceLabels[read(scene, 0)]),
      },
      claim: {
        text: {
          en: "Here {opening} gives its largest weight to {heaviest}.",
          zh: "这里 {opening} 把最大的权重给了 {heaviest}。",
        },
        holds({ scene }) {
          const { span, text } = scene.trace.encoding.tokens[read(scene, 0)] ?? {};
          return !span || lettersOf(text ?? "").length === 0;
        },
      },
    },
    {
      id: "override",
      title: { en: "Make it look elsewhere", zh: "让它看别处" },
      text: {
        en: `At step {position} we overrule the model, and put all the weight on {shown}. It had written {unchanged} With that change it writes {misled}
          Try it yourself: click an output, and then click or drag one of its weights.`,
        zh: `我们在第 {position} 步强行改动，把全部权重放到 {shown} 上。它原来写的是 {unchanged} 这样改动之后写的是 {misled}
          自己试试：点击一个输出，再点击或拖动它的某个权重。`,
      },
      slide: {
        en: `At step {position} we put all the weight on {shown}. The model then writes {misled}`,
        zh: `在第 {position} 步把全部权重放到 {shown} 上，模型就写出 {misled}`,
      },
      parts: SUMMING,
      params: { text: CROSSING },
      pose: (data) => ({ ...misleading(data).change, pin: { output: misleading(data).i } }),
      facts: {
        position: (data) => misleading(data).i + 1,
        shown: (data) => encoded(data.scene.sourceLabels[misleading(data).j]),
        misled: (data) => written(translationOf(misled(data))),
      },
      claim: {
        text: {
          en: "At that step the decoder now writes the word for the token that we chose.",
          zh: "在那一步，解码器写出的是我们所选词元的译词。",
        },
        holds(data) {
          const { i } = misleading(data);
          const [was, next] = data.unchanged.outputLabels.slice(i);
          return next !== was && misled(data).outputLabels[i] === next;
        },
      },
    },
    {
      id: "needed",
      title: { en: "A word with little attention can matter", zh: "注意力少的词也可能很重要" },
      text: {
        en: `The weights show which states the decoder used. They do not show why it chose a word. Each state depends on the whole source, so an important word can get a small weight.
          The first map is a more direct test. It deletes each source token in turn, and shows how much each output's probability falls.`,
        zh: `权重显示解码器用了哪些状态，但不能说明它为什么选某个词。每个状态都取决于整个源句，所以重要的词也可能只得到很小的权重。
          第一幅图是更直接的检验：依次删除源句的每个词元，看各个输出的概率下降多少。`,
      },
      slide: {
        en: `An important word can get a small weight. To test a token, delete it, and see how much each output’s probability falls.`,
        zh: `重要的词也可能只得到很小的权重。要检验一个词元，就删掉它，看各个输出的概率下降多少。`,
      },
      params: { text: CROSSING, view: "deletion" },
      pose: () => ({ pin: { source: 1 } }),
      facts: {
        most: (data) => percent(ofFirstToken(data).weight),
        fall: (data) => decimal(ofFirstToken(data).fall),
      },
      claim: {
        text: {
          en: "The most weight that {firstToken} gets is {most}, yet without it one probability falls by {fall}.",
          zh: "{firstToken} 的权重最高只有 {most}，可是少了它，有一个概率下降了 {fall}。",
        },
        holds: (data) => ofFirstToken(data).fall > 1.5 * ofFirstToken(data).weight,
      },
    },
    NAMES,
  ],
};
