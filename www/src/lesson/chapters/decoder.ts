import type { Params } from "../../address/params";
import { count, decimal, percent, probability, significant } from "../../language/format";
import type { Candidate } from "../../protocol/engine";
import { idsOf } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { mayChoose } from "../../trace/words";
import {
  best,
  decoded,
  first,
  meaningOf,
  predictions,
  second,
  sizesOf,
  translationOf,
  written,
} from "../facts";
import { HANDING_OVER, PREDICTING, unglossed, WRITING } from "../parts";
import type { Chapter, StepData } from "../step";

const SISTER = "Meine Schwester wohnt in einer kleinen Stadt.";

/** The output of which the model is least sure. */
const closest = ({ outputs }: Scene): number => best(outputs, ({ node }) => -node.token.log_p);

/** The likeliest tokens at an output, likeliest first. No two of them look the same. */
function candidates({ outputs, label }: Scene, i: number): Candidate[] {
  const top = outputs[i]?.step.top.filter(({ id }) => mayChoose(id)) ?? [];
  return top.filter((token, rank) => top.map(label).indexOf(label(token)) === rank);
}

/** Sorted by spelling, so that their order does not reveal the answer. */
function rivals({ scene }: StepData): Candidate[] {
  const top = candidates(scene, closest(scene)).slice(0, 3);
  return top.toSorted((a, b) => a.text.localeCompare(b.text));
}

/** The last few tokens that the decoder was fed, up to an output. */
function leadUp({ outputLabels }: Scene, i: number): string {
  const fed = ["<sos>", ...outputLabels.slice(0, i)];
  return (fed.length > 4 ? ["…", ...fed.slice(-3)] : fed).join(" ");
}

/** Where the step goes back to, the second choice there, and the change that forces it. */
function rewinding({ unchanged }: StepData): { i: number; rival: string; change: Partial<Params> } {
  const i = Math.min(2, unchanged.outputs.length - 1);
  const rival = unchanged.outputs[i]?.step.top.filter(({ id }) => mayChoose(id))[1];
  const prefix = idsOf(unchanged.outputs.slice(0, i));
  return {
    i,
    rival: rival ? unchanged.label(rival) : "",
    change: { force: rival ? [{ prefix, tokens: [rival.id] }] : [] },
  };
}

const rewound = (data: StepData): string => translationOf(data.run(rewinding(data).change));

export const DECODER: Chapter = {
  title: { en: "The decoder", zh: "解码器" },
  params: { text: "Der Hund schläft.", model: "de-en-plain" },
  steps: [
    {
      id: "handover",
      title: { en: "The handover", zh: "交接" },
      text: {
        en: `The decoder is a second recurrent network, and its state is called {s}. It starts from a copy of the encoder's last state. This copy is {s|0}, and making it is the [handover](handover).
          The vector holds the state and the cell state of both layers. It is the vector that you saw between the two boxes. This decoder gets nothing else from the source.`,
        zh: `解码器是第二个循环网络，它的状态记作 {s}。它从编码器最后一个状态的副本开始。这个副本就是 {s|0}，这一步叫[交接](handover)。
          这个向量包含两层各自的状态和细胞状态，也就是你在两个方框之间见过的那个向量。除此之外，这个解码器对源句一无所知。`,
      },
      slide: {
        en: `In the [handover](handover), the encoder’s last state is copied to {s|0}, the decoder’s first state.`,
        zh: `[交接](handover)时，编码器的最后一个状态被复制为解码器的初始状态 {s|0}。`,
      },
      parts: HANDING_OVER,
      pose: ({ scene }) => ({ step: scene.timeline.handover }),
      formula: {
        symbols: [
          [{ en: "size", zh: "大小" }, "({s|0}) ="],
          [{ en: "layers", zh: "层数" }, "× 2 ×", { en: "units", zh: "维数" }],
        ],
        code: "handover",
        shapes(data) {
          const { sources, embedding, hidden } = sizesOf(data);
          return { embeddings: [sources, embedding], s0: [2, data.scene.config.layers, hidden] };
        },
        numbers: ({ scene: { config } }) =>
          `${count(2 * config.layers * config.hidden)} = ${config.layers} × 2 × ${config.hidden}`,
      },
    },
    {
      id: "writing",
      title: { en: "Each output is fed back", zh: "每个输出都被送回" },
      text: {
        en: `At output step {i}, the decoder's cell takes the last output and the last state, and makes a new state {s|i}. From that state the decoder picks a token. Here {fed} goes in, and {output} comes out.
          Follow the dashed lines: each output is the next input. The first input is <sos>. The loop stops when the decoder writes <eos>.`,
        zh: `在第 {i} 个输出步，解码器的循环单元用上一个输出和上一个状态算出新状态 {s|i}，再据此选出一个词元。这里送入的是 {fed}，得到的是 {output}。
          顺着虚线看：每个输出都是下一步的输入。第一个输入是 <sos>。解码器写出 <eos> 时，循环就停止。`,
      },
      slide: {
        en: `Each output is the next input, until <eos>. Here {fed} goes in, and {output} comes out.`,
        zh: `每个输出都是下一步的输入，直到 <eos>。这里送入 {fed}，得到 {output}。`,
      },
      parts: WRITING,
      walk: predictions,
      formula: {
        symbols: ["{s|i} =", "Cell(embed({y|i−1}), {s|i−1})"],
        code: "writing",
        shapes(data) {
          const { vocabulary, embedding, hidden } = sizesOf(data);
          return { E: [vocabulary, embedding], y: [1], s: [1, hidden] };
        },
        numbers({ scene, i, output: { step } }) {
          const before = scene.outputs[i - 1]?.step.cells ?? scene.trace.encoding.handover;
          return `${first(step.cells.at(-1)?.state)} = Cell(${first(step.embedding)}, ${first(before.at(-1)?.state)})`;
        },
      },
    },
    {
      id: "next",
      title: { en: "Be the decoder", zh: "你来当解码器" },
      text: {
        en: `At each step the decoder gives a probability to all {targetVocabulary} English tokens. In this sentence, it is least sure at step {position}.`,
        zh: `每一步，解码器都给全部 {targetVocabulary} 个英语词元各一个概率。在这个句子里，它最拿不准的是第 {position} 步。`,
      },
      slide: {
        en: `In this sentence, the decoder is least sure at step {position}.`,
        zh: `在这个句子里，解码器最拿不准的是第 {position} 步。`,
      },
      parts: PREDICTING,
      params: { text: SISTER },
      pose: ({ scene }) => ({ step: scene.timeline.decodes("predict", closest(scene)) }),
      facts: {
        position: ({ unchanged }) => closest(unchanged) + 1,
        before: ({ scene }) => decoded(leadUp(scene, closest(scene))),
        taken: ({ scene }) => decoded(scene.outputLabels[closest(scene)]),
        chance: ({ scene }) =>
          percent(Math.exp(scene.outputs[closest(scene)]?.node.token.log_p ?? 0)),
      },
      question: {
        ask: {
          en: "Which token will it put after {before}?",
          zh: "它会在 {before} 后面接哪个词元？",
        },
        options: (data) => rivals(data).map((token) => decoded(data.scene.label(token))),
        answer: (data) => best(rivals(data), ({ log_p }) => log_p),
        explanation: {
          en: "It takes {taken}, at {chance}. That is its best guess, which need not be the best translation.",
          zh: "它选了 {taken}，概率是 {chance}。这只是它最有把握的猜测，未必是最好的译法。",
        },
        pose: ({ scene }) => ({ step: scene.timeline.decodes("update", closest(scene)) }),
        parts: unglossed(PREDICTING),
      },
    },
    {
      id: "softmax",
      title: { en: "From a state to probabilities", zh: "从状态到概率" },
      text: {
        en: `A matrix turns the state {s|i} into one number {z|w} for each token {w}. This number is the token's [logit](logit). It can be large or negative, so it is not yet a probability.
          [Softmax](softmax) turns the logits into probabilities. It takes exp of each logit, which is always positive, and divides by the sum of them all. The results add up to one.
          In the formula, {y|<i} means all the outputs before step {i}.`,
        zh: `一个矩阵把状态 {s|i} 变成每个词元 {w} 各一个数 {z|w}，叫这个词元的 [logit](logit)。它可以很大，也可以是负数，所以还不是概率。
          [Softmax](softmax) 把这些数变成概率：先对每个数取 exp 得到正数，再除以它们的总和。结果加起来等于一。
          公式中的 {y|<i} 表示第 {i} 步之前的全部输出。`,
      },
      slide: {
        en: `The state gives each token {w} a number {z|w}, its [logit](logit). [Softmax](softmax) turns the logits into probabilities that add up to one.`,
        zh: `状态给每个词元 {w} 一个数 {z|w}，叫 [logit](logit)。[Softmax](softmax) 把它们变成总和为一的概率。`,
      },
      parts: PREDICTING,
      pose: ({ scene }) => ({
        step: scene.timeline.decodes("predict", second(scene)),
        pin: { output: second(scene) },
        open: "output",
      }),
      formula: {
        symbols: [
          "{P}({y|i} = {w} | {y|<i}, {x}) =",
          { fraction: ["exp({z|w})", [{ sumOver: "k" }, "exp({z|k})"]] },
        ],
        code: "softmax",
        shapes: ({ scene: { config } }) => ({ s: [config.hidden], P: [config.target_vocab] }),
        numbers: ({ scene, output: { step, node } }) =>
          `P(${scene.label(node.token)}) = exp(${decimal(node.token.logit, 3)}) / ${significant(Math.exp(step.log_total))} = ${probability(node.token.log_p)}`,
      },
    },
    {
      id: "rewind",
      title: { en: "Go back, and choose another token", zh: "倒回去，换一个词元" },
      text: {
        en: `Go back to step {position}, and make the decoder take its second choice, {rival}. That token is fed back like any other, and the decoder continues from there.
          It had written {unchanged} With that choice it writes {rewound}
          To try another token, click a probability in the picture.`,
        zh: `倒回第 {position} 步，让解码器改用排第二的 {rival}。这个词元照常被送回，解码器就从那里接着写。
          它原来写的是 {unchanged} 这样改选之后写的是 {rewound}
          想试试别的词元，就点击图中的一个概率。`,
      },
      slide: {
        en: `At step {position} we force the second choice, {rival}. The decoder continues from there: {rewound}`,
        zh: `在第 {position} 步指定排第二的 {rival}，解码器从那里接着写：{rewound}`,
      },
      parts: PREDICTING,
      params: { text: SISTER },
      pose: (data) => ({ ...rewinding(data).change, pin: { output: rewinding(data).i } }),
      facts: {
        position: (data) => rewinding(data).i + 1,
        rival: (data) => decoded(rewinding(data).rival),
        rewound: (data) => written(rewound(data)),
      },
      claim: {
        text: {
          en: "Here its second choice was the better word.",
          zh: "在这里，排第二的反而是更好的译法。",
        },
        holds: (data) => rewound(data) === meaningOf(data.params.text),
      },
    },
  ],
};
