import { sizesOf } from "../facts";
import { SUMMING } from "../parts";
import type { Chapter } from "../step";

export const ONWARD: Chapter = {
  title: { en: "Where it leads", zh: "延伸" },
  params: {},
  steps: [
    {
      id: "uses",
      title: { en: "Not only translation", zh: "不只是翻译" },
      text: {
        en: `Nothing in the network knows that it translates. Give it other pairs, and the same design writes replies or summaries.
          The encoder need not even read text. For captions it reads a picture, and attention weighs its regions in place of tokens.`,
        zh: `网络里没有任何部分知道自己在做翻译。换一批句对，同样的设计就能写回复或摘要。
          编码器甚至不必读文字。生成图片描述时，它读的是图片，注意力权衡的是图片的各个区域，而不是词元。`,
      },
      slide: {
        en: `With other pairs, the same design writes replies, summaries or captions for pictures.`,
        zh: `换一批数据，同样的设计就能写回复、摘要或图片描述。`,
      },
      figure: "uses",
    },
    {
      id: "transformer",
      title: { en: "From here to the Transformer", zh: "从这里到 Transformer" },
      text: {
        en: `The [Transformer](transformer) keeps attention, and has no recurrent cells. It calls the query {q}. From each source position it makes a key {k}, which is scored, and a value {v}, which is summed. Our model uses {h|j} for both.
          Its score is a dot product, divided by the square root of the vectors' size {d}. Softmax and the weighted sum are the same as here.`,
        zh: `[Transformer](transformer) 保留了注意力，去掉了循环单元。它把查询记作 {q}，并为源句的每个位置算出用来打分的键 {k} 和用来求和的值 {v}。我们的模型两者都用 {h|j}。
          它的得分是点积，再除以向量维数 {d} 的平方根。Softmax 和加权求和与这里完全一样。`,
      },
      slide: {
        en: `The [Transformer](transformer) keeps attention and has no recurrent cells. A query {q} is scored against keys {k}, and values {v} are summed.`,
        zh: `[Transformer](transformer) 保留注意力，没有循环单元。查询 {q} 与键 {k} 打分，再对值 {v} 求和。`,
      },
      aside: {
        en: `In a Transformer, tokens also attend to their own sentence, with several sets of weights at once. A vector tells each token its position. No state waits for the one before it, so training can work on all positions at once.`,
        zh: `在 Transformer 中，词元还会注意自己所在的句子，并同时使用多组权重。每个词元的位置用一个向量表示。状态不必等前一个算完，所以训练可以同时处理所有位置。`,
      },
      parts: SUMMING,
      pose: ({ scene }) => ({ pin: { output: Math.min(4, scene.outputs.length - 1) } }),
      formula: {
        symbols: [
          ["{e|ij} =", { fraction: ["{q|i} · {k|j}", { root: "{d}" }] }, ","],
          ["{c|i} =", { sumOver: "j" }, "{α|ij} {v|j}"],
        ],
        code: "transformer",
        shapes(data) {
          const { sources, annotation } = sizesOf(data);
          return {
            q: [annotation],
            K: [sources, annotation],
            V: [sources, annotation],
            c: [annotation],
          };
        },
      },
    },
    {
      id: "papers",
      title: { en: "The papers", zh: "论文" },
      text: {
        en: "You can now read the papers themselves. Start with Bahdanau's, whose letters this page uses. The models here follow their designs, at a small fraction of the size.",
        zh: "现在你可以去读论文原文了。建议从 Bahdanau 的那篇开始，本页的符号就来自它。这里的模型沿用了它们的设计，只是规模小得多。",
      },
      slide: {
        en: `You can now read the papers. Start with Bahdanau’s, whose letters this page uses.`,
        zh: `现在你可以去读论文原文了。建议从 Bahdanau 的那篇开始，本页的符号就来自它。`,
      },
      figure: "papers",
    },
    {
      id: "exercises",
      title: { en: "Exercises", zh: "练习" },
      text: {
        en: `Each exercise opens at a place to start. Hand in a link, from Share, and a picture, from the arrow on any figure.
          The Lesson tab, or your browser's Back button, returns here.`,
        zh: `每道练习都会打开一个起点。请提交一个链接（来自“分享”）和一幅图（点击任意图上的下载箭头）。
          点击“课程”标签，或者用浏览器的“后退”，都可以回到这里。`,
      },
      slide: {
        en: `For each exercise, hand in a link and a picture.`,
        zh: `每道练习请提交一个链接和一幅图。`,
      },
      figure: "exercises",
    },
  ],
};
