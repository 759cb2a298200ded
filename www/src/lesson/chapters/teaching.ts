import type { Params } from "../../address/params";
import { decimal } from "../../language/format";
import type { Teaching } from "../../protocol/engine";
import { best, chain, decoded, referenceOf, runnerUp, second, secondChoice } from "../facts";
import type { Chapter, StepData } from "../step";

const right = ({ scene }: StepData): Partial<Params> => ({ reference: referenceOf(scene) });
const wrong = (data: StepData): Partial<Params> => ({
  ...right(data),
  ...runnerUp(data.scene, second(data.scene)),
});

function taught({ scene, params, ask, run }: StepData, ratio = params.ratio): Teaching {
  const reference = params.reference ?? referenceOf(run());
  return ask("teaching", { spec: scene.trace.spec, reference, ratio, seed: params.seed });
}

function hardest(data: StepData): Teaching["steps"][number] | undefined {
  const { steps } = taught(data);
  return steps[best(steps, ({ reference }) => -reference.log_p)];
}

const FACTS = {
  mistake: ({ run }: StepData) =>
    decoded(run().label(secondChoice(run(), second(run())) ?? { text: "" })),
  free: (data: StepData) => decimal(taught(data, 0).loss, 3),
  forced: (data: StepData) => decimal(taught(data, 1).loss, 3),
};

export const TEACHING: Chapter = {
  title: { en: "Teacher forcing", zh: "教师强制" },
  params: { text: "Ich habe gestern ein Buch gelesen.", view: "teacher" },
  steps: [
    {
      id: "reference",
      title: { en: "Marking the model's work", zh: "给模型判卷" },
      text: {
        en: `To learn, the model needs the right answer: a [reference](reference) translation, in green. At each step we ask what probability it gave to the reference's token.
          The grey bars show how surprised it was: its [loss](loss). It finds {hardest} the hardest. We will come to the green lines shortly.`,
        zh: `要学习，模型就需要正确答案：图中绿色的[参考译文](reference)。每一步我们都问：它给参考词元的概率是多少？
          灰色的柱子表示它有多意外，这叫[损失](loss)。它觉得最难的是 {hardest}。绿线的含义稍后再讲。`,
      },
      pose: right,
      facts: {
        hardest: (data) => ({
          hue: "teacher",
          text: data.scene.label(hardest(data)?.reference ?? { text: "" }),
        }),
      },
    },
    {
      id: "loss",
      title: { en: "One number for how wrong", zh: "用一个数表示错了多少" },
      text: {
        en: `A token's loss is −log {P}: zero if the model was certain of it, and large if it thought it unlikely. The sentence's loss is the mean over its {T} tokens.
          Change a word of the reference, and watch its bar.`,
        zh: `一个词元的损失是 −log {P}：模型对它十拿九稳时接近零，认为它不太可能时就很大。整句的损失是 {T} 个词元的平均值。
          改动参考译文中的一个词，看看它的柱子怎样变化。`,
      },
      pose: right,
      formula: {
        symbols: { en: "loss = Σ −log {P}({y|i}) / {T}", zh: "损失 = Σ −log {P}({y|i}) / {T}" },
        numbers(data) {
          const { steps, loss } = taught(data);
          const terms = steps.map(({ reference }) => decimal(-reference.log_p));
          return `${decimal(loss, 3)} = (${chain(terms, "+")}) / ${steps.length}`;
        },
      },
    },
    {
      id: "mistake",
      title: { en: "Put in a wrong word", zh: "放进一个错词" },
      text: {
        en: "A model that is still learning makes mistakes. Suppose that it says {mistake} as its second token, and is fed its own outputs, as it is when it translates.",
        zh: "还在学习的模型会犯错。假设它的第二个词元写成了 {mistake}，而且像翻译时那样，送回去的是它自己的输出。",
      },
      params: { ratio: 0 },
      pose: wrong,
      facts: FACTS,
      question: {
        ask: {
          en: "What happens to the loss of the tokens after the mistake?",
          zh: "错词之后那些词元的损失会怎样？",
        },
        options: () => [
          { en: "It rises", zh: "升高" },
          { en: "It stays, or falls", zh: "不变或降低" },
        ],
        answer: (data) => (taught(data, 0).loss > taught(data, 1).loss + 1e-3 ? 0 : 1),
        explanation: {
          en: "The mean loss is {free}. Without the mistake it is {forced}. Later steps are marked against the reference, though they continue another sentence.",
          zh: "平均损失是 {free}，没有这个错误时是 {forced}。后面各步接着写的是另一个句子，却仍按参考译文判分。",
        },
      },
    },
    {
      id: "forcing",
      title: { en: "Feed it the right one anyway", zh: "照样送入正确的词" },
      text: {
        en: `[Teacher forcing](forcing) feeds the reference's token, whatever the model said. It still chooses {mistake}, but the green line carries the right token on, and the loss is {forced}.
          With a ratio below one, a coin decides each input. The model's confidence plays no part.
          It is for training only. In free translation there is no reference to feed.`,
        zh: `[教师强制](forcing)不管模型说了什么，都送入参考词元。模型仍然选了 {mistake}，但绿线送去的是正确的词元，损失是 {forced}。
          比例小于一时，每个输入由掷硬币决定，与模型有多确定无关。
          它只用于训练。自由翻译时没有参考译文可送。`,
      },
      pose: wrong,
      facts: FACTS,
      claim: {
        text: {
          en: "The mistake no longer spoils the steps after it.",
          zh: "这个错误不再连累后面的各步。",
        },
        holds: (data) => taught(data, 1).loss < taught(data, 0).loss,
      },
    },
  ],
};
