import type { Params } from "../../address/params";
import { decimal, percent } from "../../language/format";
import type { AttentionSums } from "../../protocol/engine";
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
  sharpest,
  translationOf,
  written,
} from "../facts";
import type { Chapter, Fact, StepData } from "../step";

const CROSSING = "Ich habe gestern ein Buch gelesen.";
const LIGHTS = ["source", "annotation", "weights", "context", "decoder", "output"] as const;

const read = ({ outputs }: Scene, i: number): number =>
  peak(outputs[i]?.weights ?? new Float32Array(1));

const share = (weight = 0): Fact => ({ hue: "attention", text: percent(weight) });

function opened({ scene }: StepData): Partial<Params> {
  const i = second(scene);
  return { step: scene.timeline.decodes("predict", i), pin: { output: i }, open: "attention" };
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

/** The output that looks farthest ahead in the source. */
function farthest(scene: Scene): number {
  const { outputs, sourceLabels } = scene;
  return best(outputs, (_, i) => read(scene, i) / sourceLabels.length - i / outputs.length);
}

/**
 * The three source positions with the most weight at that output, in the source's order. Of a token
 * that is repeated, only the position with the most weight counts.
 */
function suspects({ scene }: StepData): number[] {
  const { outputs, sourceLabels } = scene;
  const weights = [...(outputs[farthest(scene)]?.weights ?? [])];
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
    {
      id: "looking",
      timeline: true,
      title: { en: "Looking back", zh: "回头看" },
      text: {
        en: `Keep every state {h|j}, and let the decoder mix a new context for each output. A wide line is a large share. To write {output}, it takes {weight} from {token}.
          The encoder could always read any length. What attention removes is the fixed size of the summary: a longer source now leaves more states to read.`,
        zh: `保留每一个状态 {h|j}，让解码器为每个输出重新调配上下文。线越粗，占比越大。写 {output} 时，有 {weight} 取自 {token}。
          编码器本来就能读任意长度。注意力去掉的是摘要大小固定这一限制：源句越长，可读的状态就越多。`,
      },
      lights: [...LIGHTS],
      walk: predictions,
    },
    {
      id: "scores",
      timeline: true,
      title: { en: "First, a score for each token", zh: "第一步：给每个词元打分" },
      text: {
        en: `A small network compares the decoder's last state with each {h|j}, and gives a [score](score) {e|ij}: how useful is position {j} for output {i}? Here {highest} scores highest for {output}.
          The matrices {W} and {U} and the vectors {v} and {b} are learned. Only the encoder's top layer is scored, and never an LSTM's cell state.
          Other courses swap the letters {h} and {s}, or follow Luong and score with the new state {s|i}.`,
        zh: `一个小网络把解码器的上一个状态与每个 {h|j} 比较，给出[得分](score) {e|ij}：位置 {j} 对输出 {i} 有多大用处？写 {output} 时，{highest} 得分最高。
          矩阵 {W}、{U} 和向量 {v}、{b} 都是学出来的。参与打分的只有编码器顶层的状态，LSTM 的细胞状态不参与。
          有的课程会对调字母 {h} 和 {s}，或者按 Luong 的做法用新状态 {s|i} 来打分。`,
      },
      lights: [...LIGHTS, "state"],
      pose: opened,
      facts: {
        highest: ({ scene, output }) =>
          encoded(scene.sourceLabels[best([...(output.step.attention?.scores ?? [])], (e) => e)]),
      },
      formula: {
        symbols: "{e|ij} = {v} · tanh({W} {s|i−1} + {U} {h|j} + {b})",
        numbers({ scene, i, j, output }) {
          const before = scene.outputs[i - 1]?.step.cells ?? scene.trace.encoding.handover;
          return `${scene.sourceLabels[j]}: ${decimal(output.step.attention?.scores[j] ?? 0)} = v · tanh(W ${first(before.at(-1)?.state, 1)} +\u00a0U\u00a0${first(scene.trace.encoding.annotations[j], 1)}\u00a0+\u00a0b)`;
        },
      },
    },
    {
      id: "weights",
      timeline: true,
      title: { en: "Then, scores become weights", zh: "第二步：把得分变成权重" },
      text: {
        en: `Softmax again, this time over the source. It turns the scores into [attention weights](weight) {α|ij}, which are positive and add up to one. For {output}, it gives {computed} to {token}.
          The largest score, {m}, is first taken from each. That changes no weight, and keeps the numbers small.`,
        zh: `再用一次 softmax，这次是对源句的各个位置。它把得分变成[注意力权重](weight) {α|ij}：都是正数，总和为一。写 {output} 时，它给 {token} 的是 {computed}。
          计算前先从每个得分中减去最高分 {m}。这不会改变权重，只是让数值小一些。`,
      },
      lights: [...LIGHTS],
      pose: opened,
      // A weight that the student has set is applied after the softmax.
      facts: { computed: ({ output, j }) => share(output.step.attention?.weights[j]) },
      formula: {
        symbols: "{α|ij} = exp({e|ij} − {m}) / Σ exp({e|ik} − {m})",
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
      timeline: true,
      title: { en: "Last, a weighted sum", zh: "第三步：加权求和" },
      text: {
        en: `Multiply each state by its weight, and add them up. That is this step's context {c|i}. The numbers show one of its {units} units.
          The context enters the decoder's cell where the fixed one did. The only news is that it is made afresh for every output.`,
        zh: `把每个状态乘以它的权重，再加起来，就是这一步的上下文 {c|i}。这里的数字是它 {units} 维中的一维。
          上下文进入解码器的位置与固定上下文相同。唯一的新意在于：每个输出都重新算一次。`,
      },
      lights: [...LIGHTS],
      pose: opened,
      facts: { units: ({ output }) => output.step.context?.length ?? 0 },
      formula: {
        symbols: "{c|i} = Σ {α|ij} {h|j}",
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
        en: "Nothing makes attention move from left to right. German often keeps its main verb for the end, where English wants it early.",
        zh: "注意力并不一定从左往右移动。德语常把主要动词留到句末，而英语很早就要用到它。",
      },
      params: { text: CROSSING },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({ pin: { output: farthest(scene) } }),
      facts: {
        writing: ({ scene }) => decoded(scene.outputLabels[farthest(scene)]),
        heaviest: ({ scene }) => encoded(scene.sourceLabels[read(scene, farthest(scene))]),
        most: ({ scene }) => share(Math.max(...(scene.outputs[farthest(scene)]?.weights ?? [0]))),
      },
      question: {
        ask: {
          en: "To write {writing}, which token will it weigh most?",
          zh: "写 {writing} 时，它会给哪个词元最大的权重？",
        },
        options: (data) => suspects(data).map((j) => encoded(data.scene.sourceLabels[j])),
        answer: (data) => suspects(data).indexOf(read(data.scene, farthest(data.scene))),
        explanation: {
          en: "{heaviest} gets {most}. Nobody told the model which words belong together. It learned to look there because that helps it to predict.",
          zh: "{heaviest} 得到 {most}。没有人告诉模型哪些词互相对应。它学会往那里看，是因为这有助于预测。",
        },
        pose: ({ scene }) => ({
          step: Math.max(0, scene.timeline.decodes("attend", farthest(scene)) - 1),
        }),
      },
    },
    {
      id: "alignment",
      title: { en: "All the weights at once", zh: "一次看全部权重" },
      text: {
        en: `Put each output's weights in a row, and you have the [alignment](alignment). The stronger the purple, the larger the weight.
          A step off the diagonal is a change of word order. Weight on punctuation, <sos> or <eos> is ordinary. Their states have read the sentence too.`,
        zh: `把每个输出的权重排成一行，就得到[对齐](alignment)图。紫色越浓，权重越大。
          偏离对角线的地方，就是语序变了。权重落在标点、<sos> 或 <eos> 上很常见。它们的状态同样读过整个句子。`,
      },
      params: { text: CROSSING, panel: "alignment" },
      lights: [...LIGHTS],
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
          Try another: point at an output, then drag a weight up or down, or click it.`,
        zh: `我们在第 {position} 步强行改动，把全部权重放到 {shown} 上。它原来写的是 {unchanged} 这样改动之后写的是 {misled}
          再试试别的：指向一个输出，然后上下拖动某个权重，或者点击它。`,
      },
      params: { text: CROSSING },
      lights: [...LIGHTS, "probability"],
      pose: (data) => ({ ...misleading(data).change, pin: { output: misleading(data).i } }),
      facts: {
        position: (data) => misleading(data).i + 1,
        shown: (data) => encoded(data.scene.sourceLabels[misleading(data).j]),
        misled: (data) => written(translationOf(misled(data))),
      },
      claim: {
        text: {
          en: "It writes what it is shown: the output at that step has changed.",
          zh: "给它看什么，它就写什么：那一步的输出变了。",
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
        en: `Attention shows what was read, not why a word was chosen. Each state has seen the whole source, so a word can matter and get little weight.
          The first map tests that directly. It deletes each token in turn, and shows how far each output's probability falls.`,
        zh: `注意力显示的是读了什么，而不是为什么选某个词。每个状态都见过整个源句，所以一个词可以很重要，权重却很小。
          第一幅图直接检验这一点：依次删除每个词元，看各个输出的概率下降多少。`,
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
  ],
};
