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
  translationOf,
  written,
} from "../facts";
import type { Chapter, StepData } from "../step";

const SISTER = "Meine Schwester wohnt in einer kleinen Stadt.";
const LIGHTS = ["source", "decoder", "state", "probability", "output", "loop"] as const;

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
      timeline: true,
      title: { en: "The handover", zh: "交接" },
      text: {
        en: `The decoder is a second recurrent network, and its state is called {s}. In the [handover](handover), the encoder's final state becomes its first, {s|0}.
          An LSTM hands over the state and the cell state of every layer. This decoder is told nothing else about the source.`,
        zh: `解码器是第二个循环网络，它的状态记作 {s}。[交接](handover)时，编码器的最终状态成为它的初始状态 {s|0}。
          LSTM 要交出每一层的状态和细胞状态。除此之外，这个解码器对源句一无所知。`,
      },
      lights: ["source", "encoder", "annotation", "handover", "decoder"],
      pose: ({ scene }) => ({ step: scene.timeline.handover }),
      formula: {
        symbols: {
          en: "size of {s|0} = layers × 2 vectors × units",
          zh: "{s|0} 的大小 = 层数 × 2 个向量 × 维数",
        },
        numbers: ({ scene: { config } }) =>
          `${count(2 * config.layers * config.hidden)} = ${config.layers} × 2 × ${config.hidden}`,
      },
    },
    {
      id: "writing",
      timeline: true,
      title: { en: "Each output is fed back", zh: "每个输出都被送回" },
      text: {
        en: `At output step {i}, the decoder takes its last output and its state, and gets a new state. From that it picks a token. Here {fed} goes in, and {output} comes out.
          Follow the dashed line: each output is the next input. The loop starts from <sos>, and stops when the decoder itself says <eos>.`,
        zh: `在第 {i} 个输出步，解码器用上一个输出和自己的状态算出新状态，再据此选出一个词元。这里送入的是 {fed}，得到的是 {output}。
          顺着虚线看：每个输出都是下一步的输入。循环从 <sos> 开始，到解码器自己说出 <eos> 为止。`,
      },
      lights: [...LIGHTS, "handover"],
      walk: predictions,
      formula: {
        symbols: "{s|i} = Cell(embed({y|i−1}), {s|i−1})",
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
        en: "At each step the decoder weighs all {targetVocabulary} English tokens. In this sentence, it is least sure at step {position}.",
        zh: "每一步，解码器都要权衡全部 {targetVocabulary} 个英语词元。在这个句子里，它最拿不准的是第 {position} 步。",
      },
      params: { text: SISTER },
      lights: [...LIGHTS],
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
      },
    },
    {
      id: "softmax",
      timeline: true,
      title: { en: "From a state to probabilities", zh: "从状态到概率" },
      text: {
        en: `A matrix turns {s|i} into one number for each token, its [logit](logit). A logit can be any size, so it is no probability yet. [Softmax](softmax) makes it one.
          Softmax takes exp of each logit, which is positive, and divides by their sum. The results add up to one, and keep their order.`,
        zh: `一个矩阵把 {s|i} 变成每个词元各一个数，叫 [logit](logit)。logit 可大可小，还不是概率。[Softmax](softmax) 把它变成概率。
          Softmax 先对每个 logit 取 exp 得到正数，再除以它们的总和。结果加起来等于一，大小顺序不变。`,
      },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({
        step: scene.timeline.decodes("predict", second(scene)),
        pin: { output: second(scene) },
        open: "output",
      }),
      formula: {
        symbols: "{P}({y|i}) = exp(logit) / Σ exp(logit)",
        numbers: ({ scene, output: { step, node } }) =>
          `P(${scene.label(node.token)}) = exp(${decimal(node.token.logit, 3)}) / ${significant(Math.exp(step.log_total))} = ${probability(node.token.log_p)}`,
      },
    },
    {
      id: "rewind",
      title: { en: "Rewind, and choose otherwise", zh: "倒回去，换个选择" },
      text: {
        en: `Go back to step {position}, and make the decoder take its second choice, {rival}. It is fed that token like any other, and carries on from there.
          It had written {unchanged} With that choice it writes {rewound}
          To try your own, click a probability and force a token.`,
        zh: `倒回第 {position} 步，让解码器改用排第二的 {rival}。这个词元照常被送回，解码器就从那里接着写。
          它原来写的是 {unchanged} 这样改选之后写的是 {rewound}
          想自己试试，就点击一个概率，再指定一个词元。`,
      },
      params: { text: SISTER },
      lights: [...LIGHTS],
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
