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
  params: { text: "Guten Morgen!", model: "de-en-plain", level: "idea" },
  steps: [
    {
      id: "start",
      title: { en: "One sentence in, another out", zh: "一句进，一句出" },
      text: {
        en: `A real neural network is running on this device. It read the German {source} at the bottom, and wrote {translation} at the top.
          The sentence that goes in is the [source](source). This lesson opens the two boxes, one part at a time.
          You need no German, because the English meaning stands under each word. You can also type a German sentence of your own. It stays with you from step to step.`,
        zh: `一个真正的神经网络正在这台设备上运行。它读入底部的德语 {source}，写出了顶部的英语 {translation}
          输入的句子叫[源句](source)。本课会把这两个方框一部分一部分地打开。
          你不需要懂德语，每个词下面都有释义。你也可以输入自己的德语句子，它会一直保留到后面的各步。`,
      },
      slide: {
        en: `A neural network on this device read the [source](source), {source}, and wrote {translation}`,
        zh: `这台设备上的神经网络读入[源句](source) {source}，写出了 {translation}`,
      },
    },
    {
      id: "halves",
      title: { en: "A reader and a writer", zh: "一个读，一个写" },
      text: {
        en: `The network has two halves. The [encoder](encoder) reads the source and turns it into a vector, which is a list of numbers. The [decoder](decoder) gets only that vector, and writes the translation.
          Each coloured square in the middle is one of those numbers. Pink is positive, and green is negative.
          This design is called [sequence to sequence](seq2seq).`,
        zh: `网络分为两半。[编码器](encoder)读源句，把它变成一个向量，也就是一串数。[解码器](decoder)只得到这个向量，并写出译文。
          中间的每个色块就是其中的一个数。粉色为正，绿色为负。
          这种设计叫[序列到序列](seq2seq)。`,
      },
      slide: {
        en: `The [encoder](encoder) turns the source into a vector, a list of numbers. The [decoder](decoder) writes from that vector. This design is called [sequence to sequence](seq2seq).`,
        zh: `[编码器](encoder)把源句变成向量（一串数），[解码器](decoder)根据这个向量写出译文。这种设计叫[序列到序列](seq2seq)。`,
      },
      aside: {
        en: `The term names a design for a network. It is not the name of a software library.`,
        zh: `这个词是一种网络设计的名称，而不是某个程序库。`,
      },
    },
    {
      id: "lengths",
      title: { en: "Why two halves?", zh: "为什么要分两半？" },
      text: {
        en: `It would be simpler to replace each word with its translation. But then the output would always have the same length and word order as the source.`,
        zh: `把每个词直接换成它的译词会更简单。但那样的话，输出的长度和语序就只能与源句相同。`,
      },
      slide: {
        en: `Why not replace each word with its translation?`,
        zh: `为什么不把每个词直接换成它的译词？`,
      },
      params: { text: "Ich habe gestern ein Buch gelesen." },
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
          en: "It wrote {wordsOut}: {translation} The decoder starts only after the encoder has read the whole source. So it can choose any length and any word order.",
          zh: "它写了 {wordsOut} 个词：{translation} 解码器要等全句读完才动笔，所以长度和顺序都由它决定。",
        },
        pose: ({ scene }) => ({ step: scene.timeline.handover }),
      },
    },
    {
      id: "chain",
      title: { en: "One word at a time", zh: "一次写一个词" },
      text: {
        en: `The decoder writes one word at a time. It gives each possible next word a probability {P}. That depends on the source {x} and on the outputs {y} so far. Here {output} gets {probability}.
          Press Next for each further word. The last output is <eos>, which means “end of sentence”. The product of these probabilities is the probability of the whole translation.`,
        zh: `解码器一次写一个词。它给每个可能的下一个词一个概率 {P}，这个概率取决于源句 {x} 和已有的输出 {y}。这里 {output} 得到 {probability}。
          点击“继续”看后面的词。最后一个输出是 <eos>，意思是“句子结束”。把这些概率相乘，就是整句译文的概率。`,
      },
      slide: {
        en: `Each next word gets a probability, given the source {x} and the outputs {y} so far. Here {output} gets {probability}.`,
        zh: `根据源句 {x} 和已有的输出 {y}，每个下一个词都得到一个概率。这里 {output} 得到 {probability}。`,
      },
      params: { text: "Der Hund schläft." },
      walk: predictions,
      formula: {
        symbols: ["{P}({y} | {x}) =", "{P}({y|1} | {x})", "× {P}({y|2} | {y|1}, {x})", "× …"],
        code: "chain",
        shapes: ({ scene }) => ({ p: [scene.outputs.length] }),
        numbers({ scene, i, output }) {
          const factors = scene.outputs.slice(0, i + 1).map(({ node }) => factor(node.token.log_p));
          const product = chain(factors, "×");
          return i === 0 ? product : `${product} = ${factor(output.node.sum)}`;
        },
      },
    },
  ],
};
