import { NO_CHANGES, type Params } from "../../address/params";
import { isBlank, specOf } from "../../address/spec";
import { decimal } from "../../language/format";
import type { Candidate, Teaching } from "../../protocol/engine";
import { EOS, mayChoose } from "../../trace/words";
import { need } from "../attempt";
import { best, chain, decoded, meaningOf } from "../facts";
import { ALIGNING } from "../parts";
import type { Chapter, Fact, Step, StepData } from "../step";

/** What the student typed, or else the example's meaning. The model's own output is never used. */
export const referenceOf = ({ reference, text }: Params): string =>
  reference ?? meaningOf(text) ?? "";

const REFERENCE: NonNullable<Step["wants"]> = {
  note: {
    en: "This step needs the right translation. Type it in the box “Reference translation”.",
    zh: "这一步需要正确的译文。请把它填入“参考译文”框。",
  },
  met: (params) => !isBlank(referenceOf(params)),
};

/** What the picture shows, or what it would show with `changes`. */
function taught({ params: own, ask }: StepData, changes: Partial<Params> = {}): Teaching {
  const params = { ...own, ...changes };
  const { ratio, seed } = params;
  need(REFERENCE.met(params));
  return ask("teaching", { spec: specOf(params), reference: referenceOf(params), ratio, seed });
}

interface Mistake {
  right: Candidate;
  wrong: Candidate;
  change: Partial<Params>;
}

/** The reference's first token, and then the likeliest token that is not the reference's second. */
function mistakeOf(data: StepData): Mistake {
  const { steps } = taught(data, { ...NO_CHANGES, ratio: 1 });
  const prefix = steps
    .slice(0, -1)
    .slice(0, 1)
    .map(({ reference }) => reference.id);
  const right = need(steps[prefix.length]).reference;
  const { outputs, label } = data.run({ force: [{ prefix: [], tokens: prefix }] });
  const differs = (token: Candidate): boolean =>
    label(token).toLowerCase() !== label(right).toLowerCase();
  const wrong = need(
    outputs[prefix.length]?.step.top.find(
      (token) => mayChoose(token.id) && token.id !== EOS && differs(token),
    ),
  );
  return { right, wrong, change: { force: [{ prefix, tokens: [wrong.id] }] } };
}

const mistaken = (data: StepData): Partial<Params> =>
  REFERENCE.met(data.params) ? mistakeOf(data).change : { force: [] };

/** Up to the mistake both ratios feed the same tokens, so only the later losses differ. */
const afterMistake = (data: StepData, ratio: 0 | 1): Teaching =>
  taught(data, { ...NO_CHANGES, ...mistakeOf(data).change, ratio });

const spoils = (data: StepData): boolean => afterMistake(data, 0).loss > afterMistake(data, 1).loss;

const inReference = ({ scene }: StepData, token: Candidate): Fact => ({
  hue: "teacher",
  text: scene.label(token),
});

function hardest(data: StepData): Fact {
  const { steps } = taught(data);
  return inReference(data, need(steps[best(steps, ({ reference }) => -reference.log_p)]).reference);
}

const FACTS = {
  mistake: (data: StepData) => decoded(data.scene.label(mistakeOf(data).wrong)),
  right: (data: StepData) => inReference(data, mistakeOf(data).right),
  free: (data: StepData) => decimal(afterMistake(data, 0).loss, 3),
  forced: (data: StepData) => decimal(afterMistake(data, 1).loss, 3),
};

export const TEACHING: Chapter = {
  title: { en: "Teacher forcing", zh: "教师强制" },
  params: { text: "Ich habe gestern ein Buch gelesen.", view: "teacher" },
  steps: [
    {
      id: "reference",
      title: { en: "Comparing with the right answer", zh: "与正确答案对照" },
      text: {
        en: `To learn, the model needs the right answer. This is the [reference](reference) translation, shown in green. At each step we look at the probability that the model gave to the reference's token.
          A grey bar is tall where that probability is low. Its height is the token's [loss](loss). It finds {hardest} the hardest. A later step explains the green lines.`,
        zh: `要学习，模型就需要正确答案，即图中绿色的[参考译文](reference)。每一步我们都看模型给参考词元的概率是多少。
          这个概率越低，灰色的柱子就越高。柱子的高度是这个词元的[损失](loss)。它觉得最难的是 {hardest}。绿线的含义稍后再讲。`,
      },
      slide: {
        en: `The [reference](reference) is the right translation. A token’s [loss](loss) is large if the model gave it a low probability.`,
        zh: `[参考译文](reference)是正确的译文。模型给某个词元的概率越低，它的[损失](loss)就越大。`,
      },
      wants: REFERENCE,
      facts: { hardest },
    },
    {
      id: "loss",
      title: { en: "One number for the whole sentence", zh: "用一个数衡量整句" },
      text: {
        en: `A token's loss is −log {P}. It is near zero if the model gave the token a high probability, and large if the probability was low. The sentence's loss is the mean over its {T} tokens.
          Change a word of the reference, and watch its bar.`,
        zh: `一个词元的损失是 −log {P}。模型给它的概率高，损失就接近零；概率低，损失就很大。整句的损失是 {T} 个词元的平均值。
          改动参考译文中的一个词，看看它的柱子怎样变化。`,
      },
      slide: {
        en: `A token’s loss is −log {P}. The sentence’s loss is the mean over its {T} tokens.`,
        zh: `一个词元的损失是 −log {P}。整句的损失是 {T} 个词元的平均值。`,
      },
      wants: REFERENCE,
      formula: {
        symbols: [
          [{ en: "loss", zh: "损失" }, "="],
          ["−", { fraction: ["1", "{T}"] }, { sumOver: "i" }, "log {P}({y|i} | {y|<i}, {x})"],
        ],
        code: "loss",
        shapes(data) {
          const { length } = taught(data).steps;
          return { P: [length, data.scene.config.target_vocab], reference: [length] };
        },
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
        en: "A model that is still learning makes mistakes. Suppose that it says {mistake} in place of {right}, and is fed its own outputs, as in translating.",
        zh: "还在学习的模型会犯错。假设它把 {right} 写成了 {mistake}，而且像翻译时那样，送回去的是它自己的输出。",
      },
      slide: {
        en: `The model says {mistake} in place of {right}, and that token is fed back.`,
        zh: `模型把 {right} 写成了 {mistake}，而且这个词元被送了回去。`,
      },
      params: { ratio: 0 },
      wants: REFERENCE,
      pose: mistaken,
      facts: FACTS,
      question: {
        ask: {
          en: "What happens to the loss of the tokens after the mistake?",
          zh: "错词之后那些词元的损失会怎样？",
        },
        options: (data) =>
          mistakeOf(data).right.id === EOS
            ? []
            : [
                { en: "It rises", zh: "升高" },
                { en: "It stays, or falls", zh: "不变或降低" },
              ],
        pose: (data) => ({
          ...mistaken(data),
          view: "network",
          step: data.scene.timeline.decodes(
            "predict",
            mistaken(data).force?.[0]?.prefix.length ?? 0,
          ),
        }),
        parts: ALIGNING,
        answer: (data) => (spoils(data) ? 0 : 1),
        explanation: {
          en: "The mean loss is {free}. Fed the reference's tokens, it is {forced}. After the mistake, the model continues a different sentence, but it is still compared with the reference.",
          zh: "平均损失是 {free}，改为送入参考词元时是 {forced}。后面各步接着写的是另一个句子，却仍按参考译文判分。",
        },
      },
    },
    {
      id: "forcing",
      title: { en: "Feed back the right token", zh: "送回正确的词元" },
      text: {
        en: `[Teacher forcing](forcing) feeds back the reference's token, whatever the model wrote. Even when it says {mistake}, the green line carries {right} on. With every input forced in this way, the loss is {forced}.
          Teacher forcing is used only in training. When the model translates a new sentence, there is no reference.`,
        zh: `[教师强制](forcing)不管模型写了什么，都送回参考词元。即使模型说的是 {mistake}，绿线送去的也是 {right}。每个输入都这样强制时，损失是 {forced}。
          教师强制只用于训练。模型翻译新句子时没有参考译文。`,
      },
      slide: {
        en: `[Teacher forcing](forcing) feeds back the reference’s token, {right}, even when the model wrote {mistake}. It is used only in training.`,
        zh: `即使模型写的是 {mistake}，[教师强制](forcing)也送回参考词元 {right}。它只用于训练。`,
      },
      aside: {
        en: `The ratio is the chance that an input is forced. A random draw decides each input. How sure the model is plays no part.`,
        zh: `比例是每个输入被强制的概率。每个输入由随机抽签决定，与模型有多确定无关。`,
      },
      wants: REFERENCE,
      pose: mistaken,
      facts: FACTS,
      claim: {
        text: {
          en: "The mistake no longer raises the loss of the steps after it.",
          zh: "这个错误不再连累后面的各步。",
        },
        holds: (data) => data.params.ratio === 1 && spoils(data),
      },
    },
  ],
};
