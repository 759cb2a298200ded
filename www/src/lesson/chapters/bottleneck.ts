import { COMPARED_MODELS } from "../../address/params";
import measured from "../../examples/by-length.json" with { type: "json" };
import { count, decimal } from "../../language/format";
import { best, decoded, first, meaningOf, translationOf, wordsOf } from "../facts";
import type { Chapter, Fact, StepData } from "../step";

const SHORT = "Zwei Hunde spielen im Schnee.";
const LONG =
  "Zwei Hunde spielen mit einem roten Ball im Schnee, während ein Kind auf einer Bank ein Buch liest.";

/**
 * From the papers: Bahdanau's WMT14 English-French BLEU, and the length to which Sutskever's held.
 */
const PUBLISHED = { without: "17.82", with: "26.75", words: 35 };

const meaning = ({ params }: StepData): string => meaningOf(params.text) ?? "";

/** For each model, the words of the sentence's meaning that it does not write. */
function missed(data: StepData): string[][] {
  const wanted = [...new Set(wordsOf(meaning(data).toLowerCase()))];
  return COMPARED_MODELS.map((model) => {
    const written = wordsOf(translationOf(data.run({ model })).toLowerCase());
    return wanted.filter((word) => !written.includes(word));
  });
}

function misses(row: number): (data: StepData) => Fact {
  return (data) => decoded(missed(data)[row]?.join(", ") || "—");
}

function bleu(model: string, band: number): () => string {
  const found = measured.find((each) => each.model === model)?.by_length.at(band);
  return () => decimal(found?.bleu ?? 0, 1);
}

export const BOTTLENECK: Chapter = {
  title: { en: "The bottleneck", zh: "瓶颈" },
  params: { text: SHORT, model: "de-en-plain" },
  steps: [
    {
      id: "bottleneck",
      title: { en: "Everything through one vector", zh: "一切都挤过一个向量" },
      text: {
        en: `These {tokens} tokens reach the decoder as {numbers} numbers. A sentence ten times as long would get no more. This is the [bottleneck](bottleneck).
          It is the design of Sutskever and colleagues: the summary is the decoder's first state, and must last through every step.`,
        zh: `这 {tokens} 个词元传到解码器时只剩 {numbers} 个数。句子再长十倍，也还是这么多。这就是[瓶颈](bottleneck)。
          这是 Sutskever 等人的设计：摘要就是解码器的初始状态，而且必须撑过之后的每一步。`,
      },
      lights: ["source", "annotation", "handover", "decoder", "output"],
      facts: { numbers: ({ scene: { config } }) => count(2 * config.layers * config.hidden) },
    },
    {
      id: "fixed",
      title: { en: "A reminder at every step", zh: "每一步都提醒一次" },
      text: {
        en: `Cho and colleagues built a different model: the summary is also fed in at every step, as the [context](context) {c}. It cannot fade now, but it is still one vector.
          The context is constant. That does not mean that all words count equally in it; the encoder decides what it holds.`,
        zh: `Cho 等人做了另一种模型：摘要还会作为[上下文](context) {c} 送入每一步。这样它不会被淡忘，但仍然只是一个向量。
          上下文始终不变，但这并不表示每个词在其中的分量相同；里面装什么由编码器决定。`,
      },
      params: { model: "de-en-fixed" },
      lights: ["source", "annotation", "handover", "context", "decoder", "output"],
      formula: {
        symbols: "{s|i} = Cell([embed({y|i−1}); {c}], {s|i−1})",
        numbers: ({ scene: { outputs } }) =>
          [...new Set([0, outputs.length - 1])]
            .map((i) => `i = ${i + 1}: c = ${first(outputs[i]?.step.context)}`)
            .join("\n"),
      },
    },
    {
      id: "short",
      title: { en: "Three models, one sentence", zh: "三个模型，同一句话" },
      text: {
        en: `The first two rows are those two models. The third has [attention](attention): it may look back at single tokens, along the purple lines. The next chapter shows how.
          Add words to the sentence, and see which row goes wrong first.`,
        zh: `前两行就是刚才那两个模型。第三个带有[注意力](attention)：它可以沿紫色的线回看单个词元。下一章会讲它是怎么做到的。
          给句子加上几个词，看看哪一行先出错。`,
      },
      figure: "compare",
      claim: {
        text: {
          en: "On a short sentence, all three get the dogs and the snow.",
          zh: "句子短时，三个模型都译出了狗（dogs）和雪（snow）。",
        },
        holds: ({ run }) =>
          COMPARED_MODELS.every((model) =>
            /^Two dogs .*snow\.$/.test(translationOf(run({ model }))),
          ),
      },
    },
    {
      id: "long",
      title: { en: "Now a long one", zh: "再来一个长句" },
      text: {
        en: "This source has {tokens} tokens. The models with only a first state, or a fixed context, have no more room for it than before.",
        zh: "这个源句有 {tokens} 个词元。只有初始状态或固定上下文的模型，能用来装它的空间并没有变大。",
      },
      params: { text: LONG },
      figure: "compare",
      facts: {
        meaning,
        plainMisses: misses(0),
        fixedMisses: misses(1),
        attentionMisses: misses(2),
      },
      question: {
        ask: {
          en: "It means “{meaning}” Which model will miss the fewest words?",
          zh: "正确译文是“{meaning}”哪个模型漏掉的词最少？",
        },
        options(data) {
          if (!meaning(data)) return [];
          const counts = missed(data).map((words) => words.length);
          const tied = counts.filter((each) => each === Math.min(...counts)).length > 1;
          return tied
            ? []
            : [
                { en: "First state", zh: "仅初始状态" },
                { en: "Fixed", zh: "固定上下文" },
                { en: "Attention", zh: "注意力" },
              ];
        },
        answer: (data) => best(missed(data), (words) => -words.length),
        explanation: {
          en: "Missed with the first state only: {plainMisses}. With a fixed context: {fixedMisses}. With attention: {attentionMisses}.",
          zh: "漏掉的词：仅初始状态 {plainMisses}；固定上下文 {fixedMisses}；注意力 {attentionMisses}。",
        },
      },
      claim: {
        text: {
          en: "Both models without attention lost the snow, which they got in the short sentence.",
          zh: "两个没有注意力的模型都丢了雪（snow），而在短句里它们是译对了的。",
        },
        holds: (data) =>
          String(missed(data).map((words) => words.includes("snow"))) === "true,true,false",
      },
    },
    {
      id: "bleu",
      title: { en: "A tendency, not a law", zh: "是趋势，不是定律" },
      text: {
        en: `[BLEU](bleu) scores many translations against human ones. From the shortest inputs to the longest, the fixed context falls from {fixedShort} to {fixedLong}. Attention goes from {attentionShort} to {attentionLong}.
          Size helps too: Sutskever's far larger model, reading the source backwards, held up to {held} words. Yet on English to French, Bahdanau and colleagues scored {without} without attention, and {with} with it.`,
        zh: `[BLEU](bleu) 把大量译文与人工译文对照后打分。从最短的输入到最长的，固定上下文从 {fixedShort} 跌到 {fixedLong}，注意力则从 {attentionShort} 变为 {attentionLong}。
          模型够大也有用：Sutskever 的模型大得多，又倒着读源句，到 {held} 个词都没有变差。不过在英译法上，Bahdanau 等人不用注意力得 {without} 分，用了得 {with} 分。`,
      },
      figure: "length",
      facts: {
        fixedShort: bleu("de-en-fixed", 0),
        fixedLong: bleu("de-en-fixed", -1),
        attentionShort: bleu("de-en-attention", 0),
        attentionLong: bleu("de-en-attention", -1),
        held: () => PUBLISHED.words,
        without: () => PUBLISHED.without,
        with: () => PUBLISHED.with,
      },
    },
  ],
};
