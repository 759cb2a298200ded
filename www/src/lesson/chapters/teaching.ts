import { NO_CHANGES, type Params } from "../../address/params";
import { isBlank, specOf } from "../../address/spec";
import { decimal } from "../../language/format";
import type { Candidate, Teaching } from "../../protocol/engine";
import { EOS, mayChoose } from "../../trace/words";
import { need } from "../attempt";
import { best, chain, decoded, meaningOf } from "../facts";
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
      title: { en: "Marking the model's work", zh: "给模型判卷" },
      text: {
        en: `To learn, the model needs the right answer: a [reference](reference) translation, in green. At each step we ask what probability it gave to the reference's token.
          The grey bars show how surprised it was: its [loss](loss). It finds {hardest} the hardest. We will come to the green lines shortly.`,
        zh: `要学习，模型就需要正确答案：图中绿色的[参考译文](reference)。每一步我们都问：它给参考词元的概率是多少？
          灰色的柱子表示它有多意外，这叫[损失](loss)。它觉得最难的是 {hardest}。绿线的含义稍后再讲。`,
      },
      wants: REFERENCE,
      facts: { hardest },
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
      wants: REFERENCE,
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
        en: "A model that is still learning makes mistakes. Suppose that it says {mistake} in place of {right}, and is fed its own outputs, as in translating.",
        zh: "还在学习的模型会犯错。假设它把 {right} 写成了 {mistake}，而且像翻译时那样，送回去的是它自己的输出。",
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
        answer: (data) => (spoils(data) ? 0 : 1),
        explanation: {
          en: "The mean loss is {free}. Fed the reference's tokens, it is {forced}. Later steps are marked against the reference, though they continue another sentence.",
          zh: "平均损失是 {free}，改为送入参考词元时是 {forced}。后面各步接着写的是另一个句子，却仍按参考译文判分。",
        },
      },
    },
    {
      id: "forcing",
      title: { en: "Feed it the right one anyway", zh: "照样送入正确的词" },
      text: {
        en: `[Teacher forcing](forcing) feeds the reference's token, whatever the model said. Even when it says {mistake}, the green line carries {right} on. With every input forced so, the loss is {forced}.
          With a ratio below one, a coin decides each input. The model's confidence plays no part.
          It is for training only. In free translation there is no reference to feed.`,
        zh: `[教师强制](forcing)不管模型说了什么，都送入参考词元。即使模型说的是 {mistake}，绿线送去的也是 {right}。每个输入都这样强制时，损失是 {forced}。
          比例小于一时，每个输入由掷硬币决定，与模型有多确定无关。
          它只用于训练。自由翻译时没有参考译文可送。`,
      },
      wants: REFERENCE,
      pose: mistaken,
      facts: FACTS,
      claim: {
        text: {
          en: "The mistake no longer spoils the steps after it.",
          zh: "这个错误不再连累后面的各步。",
        },
        holds: (data) => data.params.ratio === 1 && spoils(data),
      },
    },
  ],
};
