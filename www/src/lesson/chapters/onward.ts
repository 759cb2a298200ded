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
