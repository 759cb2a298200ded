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
      figure: "uses",
    },
    {
      id: "transformer",
      title: { en: "From here to the Transformer", zh: "从这里到 Transformer" },
      text: {
        en: `The [Transformer](transformer) keeps attention and drops the recurrent cells. Our {s|i−1} is its query {q}; our {h|j} is a key {k} to score and a value {v} to sum.
          The score is a dot product, scaled by the vectors' size {d}. Softmax and the weighted sum are just as you saw them.
          Tokens also attend to their own sentence, with several sets of weights at once, and carry their position as a vector. No state waits for the one before, so training runs in parallel.`,
        zh: `[Transformer](transformer) 保留了这种注意力，去掉了循环单元。我们的 {s|i−1} 成了它的查询 {q}；{h|j} 则成了用来打分的键 {k} 和用来求和的值 {v}。
          得分改用点积，并按向量的维数 {d} 缩放。Softmax 和加权求和与你刚才看到的完全一样。
          词元还会注意自己所在的句子，同时使用多组权重，并用向量表示位置。状态不必再等前一个算完，所以训练可以并行。`,
      },
      lights: ["source", "annotation", "weights", "context", "output"],
      pose: ({ scene }) => ({ pin: { output: Math.min(4, scene.outputs.length - 1) } }),
      formula: {
        symbols: "{c|i} = Σ softmax({q|i} · {k|j} / √{d}) {v|j}",
      },
    },
    {
      id: "papers",
      title: { en: "The papers", zh: "论文" },
      text: {
        en: "You can now read the papers themselves. Start with Bahdanau's, whose letters this page uses. The models here follow their designs, at a small fraction of the size.",
        zh: "现在你可以去读论文原文了。建议从 Bahdanau 的那篇开始，本页的符号就来自它。这里的模型沿用了它们的设计，只是规模小得多。",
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
      figure: "exercises",
    },
  ],
};
