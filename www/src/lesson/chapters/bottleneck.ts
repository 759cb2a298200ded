import { FIRST_OUTPUT, RECURRENT_MODELS } from "../../address/params";
import measured from "../../examples/by-length.json" with { type: "json" };
import { count, decimal } from "../../language/format";
import { best, decoded, first, meaningOf, sizesOf, translationOf, wordsOf } from "../facts";
import { WRITING } from "../parts";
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
  return RECURRENT_MODELS.map((model) => {
    const written = wordsOf(translationOf(data.run({ model })).toLowerCase());
    return wanted.filter((word) => !written.includes(word));
  });
}

function misses(row: number): (data: StepData) => Fact {
  return (data) => decoded(missed(data)[row]?.join(", ") || "—");
}

export function bleu(model: string, band: number): () => string {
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
        en: `These {tokens} tokens reach the decoder as {numbers} numbers. A sentence that is ten times as long must fit into the same numbers. This limit is the [bottleneck](bottleneck).
          The decoder sees the vector only once, at the start. It must remember it through every step.`,
        zh: `这 {tokens} 个词元传到解码器时只剩 {numbers} 个数。句子再长十倍，也必须装进同样多的数里。这个限制就是[瓶颈](bottleneck)。
          解码器只在开始时见到这个向量一次，之后的每一步都得靠记忆。`,
      },
      slide: {
        en: `Any source, short or long, must fit into {numbers} numbers. This limit is the [bottleneck](bottleneck).`,
        zh: `源句无论长短，都必须装进 {numbers} 个数里。这个限制就是[瓶颈](bottleneck)。`,
      },
      aside: {
        en: `This is the design of Sutskever and colleagues.`,
        zh: `这是 Sutskever 等人的设计。`,
      },
      parts: WRITING,
      facts: { numbers: ({ scene: { config } }) => count(2 * config.layers * config.hidden) },
    },
    {
      id: "fixed",
      title: { en: "A reminder at every step", zh: "每一步都提醒一次" },
      text: {
        en: `Here is a first attempt at a fix, in another model. The encoder's vector is given to the decoder again at every step. It is then called the [context](context), {c}.
          Now the decoder cannot forget it. But it is the same vector at every step, and the whole source must still fit into it.`,
        zh: `这是另一个模型，也是第一种补救办法：每一步都把编码器的向量再交给解码器一次。这时它叫[上下文](context) {c}。
          这样解码器就不会忘记它。但每一步用的都是同一个向量，整个源句仍然必须装进它里面。`,
      },
      slide: {
        en: `Another model gets the encoder’s vector again at every step, as the [context](context) {c}. It is still one vector.`,
        zh: `另一个模型每一步都再得到一次编码器的向量，即[上下文](context) {c}。它仍然只是一个向量。`,
      },
      aside: {
        en: `This is the design of Cho and colleagues. A constant context does not mean that all words count equally in it. The encoder decides what it holds.`,
        zh: `这是 Cho 等人的设计。上下文不变，并不表示每个词在其中的分量相同。里面装什么由编码器决定。`,
      },
      parts: [...WRITING, "context"],
      params: { model: "de-en-fixed" },
      formula: {
        symbols: ["{s|i} =", "Cell([embed({y|i−1}); {c}], {s|i−1})"],
        code: "fixed",
        shapes(data) {
          const { vocabulary, embedding, annotation, hidden } = sizesOf(data);
          return { E: [vocabulary, embedding], c: [1, annotation], s: [1, hidden] };
        },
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
      slide: {
        en: `The first two models pass one vector. The third has [attention](attention): it can look back at single source tokens.`,
        zh: `前两个模型只传递一个向量。第三个带有[注意力](attention)：它可以回看源句的单个词元。`,
      },
      figure: "compare",
      claim: {
        text: {
          en: "On this short sentence, all three models write “dogs” and “snow”.",
          zh: "句子短时，三个模型都译出了狗（dogs）和雪（snow）。",
        },
        holds: ({ run }) =>
          RECURRENT_MODELS.every((model) =>
            /^Two dogs .*snow\.$/.test(translationOf(run({ model }))),
          ),
      },
    },
    {
      id: "long",
      title: { en: "Now a long one", zh: "再来一个长句" },
      text: {
        en: `This source has {tokens} tokens. The two models without attention must still fit it into one vector of the same size.`,
        zh: `这个源句有 {tokens} 个词元。两个没有注意力的模型仍然必须把它装进同样大小的一个向量。`,
      },
      slide: {
        en: `{tokens} tokens must fit into a vector of the same size.`,
        zh: `{tokens} 个词元必须装进同样大小的向量。`,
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
        pose: () => ({ step: FIRST_OUTPUT - 1 }),
        answer: (data) => best(missed(data), (words) => -words.length),
        explanation: {
          en: "Missed with the first state only: {plainMisses}. With a fixed context: {fixedMisses}. With attention: {attentionMisses}.",
          zh: "漏掉的词：仅初始状态 {plainMisses}；固定上下文 {fixedMisses}；注意力 {attentionMisses}。",
        },
      },
      claim: {
        text: {
          en: "Both models without attention leave out “snow”. They did write it for the short sentence.",
          zh: "两个没有注意力的模型都丢了雪（snow），而在短句里它们是译对了的。",
        },
        holds: (data) =>
          String(missed(data).map((words) => words.includes("snow"))) === "true,true,false",
      },
    },
    {
      id: "bleu",
      title: { en: "Many sentences, by length", zh: "按长度看许多句子" },
      text: {
        en: `One sentence proves little, so we test many. [BLEU](bleu) measures how close translations are to those of people. Higher is better.
          From the shortest inputs to the longest, the fixed context falls from {fixedShort} to {fixedLong}. Attention goes from {attentionShort} to {attentionLong}.`,
        zh: `一个句子说明不了多少，所以我们测试许多句子。[BLEU](bleu) 衡量译文与人工译文有多接近，越高越好。
          从最短的输入到最长的，固定上下文从 {fixedShort} 跌到 {fixedLong}，注意力则从 {attentionShort} 变为 {attentionLong}。`,
      },
      slide: {
        en: `[BLEU](bleu) measures how close translations are to those of people. On long inputs, the fixed context gets {fixedLong}, and attention gets {attentionLong}.`,
        zh: `[BLEU](bleu) 衡量译文与人工译文有多接近。输入很长时，固定上下文得 {fixedLong}，注意力得 {attentionLong}。`,
      },
      aside: {
        en: `A larger vector helps too. Sutskever's much larger model read the source backwards, and did well on up to {held} words. On English to French, Bahdanau and colleagues got a BLEU of {without} without attention, and {with} with it.`,
        zh: `向量够大也有用。Sutskever 的模型大得多，又倒着读源句，到 {held} 个词都表现良好。在英译法上，Bahdanau 等人不用注意力得 {without} 分，用了得 {with} 分。`,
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
