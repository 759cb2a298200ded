import { decimal, significant } from "../../language/format";
import { chain, predictions, translationOf, wordsOf } from "../facts";
import type { Chapter, StepData } from "../step";

const wordsIn = ({ scene }: StepData): number => wordsOf(scene.trace.spec.text).length;
const wordsOut = ({ scene }: StepData): number => wordsOf(translationOf(scene)).length;

/** Three decimals, unless that would show a probability as zero. */
const factor = (logP: number): string =>
  Math.exp(logP) < 1e-3 ? significant(Math.exp(logP), 2) : decimal(Math.exp(logP), 3);

export const SEQUENCES: Chapter = {
  title: { en: "Sequence to sequence", zh: "序列到序列" },
  params: { text: "Guten Morgen!" },
  steps: [
    {
      id: "start",
      title: { en: "One sentence in, another out", zh: "一句进，一句出" },
      text: {
        en: `A real neural network is running on this device. It read the German {source} at the bottom, and wrote {translation} at the top.
          The sentence that goes in is the [source](source). All that is faint between the two is arithmetic on vectors, and this lesson opens every part of it.
          You need no German: in the examples a gloss stands under each word, and <sos> and <eos> only mark a sentence's start and end. At any step you can type a German sentence of your own in the box by the picture.`,
        zh: `一个真正的神经网络正在这台设备上运行。它读入底部的德语 {source}，写出了顶部的英语 {translation}
          输入的句子叫[源句](source)。两者之间颜色较淡的部分全是向量运算，本课会把它们逐一打开。
          你不需要懂德语：例句的每个词下面都有释义，<sos> 和 <eos> 只是句首和句尾的标记。在任何一步，你都可以在图旁的框里输入自己的德语句子。`,
      },
      lights: ["source", "output"],
    },
    {
      id: "halves",
      title: { en: "A reader and a writer", zh: "一个读，一个写" },
      text: {
        en: `The network has two halves. The [encoder](encoder) reads the source and sums it up in vectors. The [decoder](decoder) reads those vectors and writes the translation.
          Each row of boxes, here marked GRU, is one small function, used again and again. The picture draws it once for each use: it is unrolled.
          This plan is called [sequence to sequence](seq2seq). It is an architecture, not a library.`,
        zh: `网络分为两半。[编码器](encoder)读源句，把它概括成向量。[解码器](decoder)读这些向量，写出译文。
          每一行方框（图中标着 GRU）其实是同一个小函数在反复使用。每用一次就画一次，这就叫“展开”。
          这种方案叫[序列到序列](seq2seq)。它是一种架构，而不是某个程序库。`,
      },
      lights: ["source", "encoder", "decoder", "output"],
    },
    {
      id: "lengths",
      title: { en: "Why two halves?", zh: "为什么要分两半？" },
      text: {
        en: "It would be simpler to swap each word for its translation. Then the output would have the source's length and the source's order.",
        zh: "把每个词直接换成它的译词会更简单。那样的话，输出的长度和顺序都会与源句相同。",
      },
      params: { text: "Ich habe gestern ein Buch gelesen." },
      lights: ["source", "encoder", "decoder", "output"],
      facts: {
        wordsIn: (data) => ({ count: wordsIn(data), phrase: "{count} {count|word|words}" }),
        wordsOut,
      },
      question: {
        ask: {
          en: "This source has {wordsIn}. How many will the model write?",
          zh: "这个源句有 {wordsIn}。模型会写出多少个词？",
        },
        options: () => [
          { en: "Fewer", zh: "更少" },
          { en: "As many", zh: "一样多" },
          { en: "More", zh: "更多" },
        ],
        answer: (data) => 1 + Math.sign(wordsOut(data) - wordsIn(data)),
        explanation: {
          en: "It wrote {wordsOut}: {translation} The decoder starts only when all is read, so it is free to choose the length and the order.",
          zh: "它写了 {wordsOut} 个词：{translation} 解码器要等全句读完才动笔，所以长度和顺序都由它决定。",
        },
        pose: ({ scene }) => ({ step: scene.timeline.handover - 1 }),
        lights: ["source", "encoder"],
      },
    },
    {
      id: "chain",
      title: { en: "One word at a time", zh: "一次写一个词" },
      text: {
        en: `The decoder never picks a whole sentence. It gives a probability to each next word, knowing the source {x} and its own outputs {y} so far. Here {output} gets {probability}.
          Press Next for each further word. Multiply the steps, and you have the probability of the whole translation.`,
        zh: `解码器从不一次选出整句。它根据源句 {x} 和自己已有的输出 {y}，给每个可能的下一个词一个概率。这里 {output} 得到 {probability}。
          点击“继续”看后面的词。把各步的概率相乘，就是整句译文的概率。`,
      },
      lights: ["source", "probability", "output"],
      walk: predictions,
      formula: {
        symbols: "{P}({y} | {x}) = {P}({y|1} | {x}) × {P}({y|2} | {y|1}, {x}) × …",
        numbers({ scene, i, output }) {
          const factors = scene.outputs.slice(0, i + 1).map(({ node }) => factor(node.token.log_p));
          const product = chain(factors, "×");
          return i === 0 ? product : `${product} = ${factor(output.node.sum)}`;
        },
      },
    },
  ],
};
