import { EXAMPLE_PHOTOS, PHOTO_MODEL } from "../../examples/photos";
import type { Chapter } from "../step";

export const ONWARD: Chapter = {
  title: { en: "Where it leads", zh: "延伸" },
  params: {},
  steps: [
    {
      id: "uses",
      title: { en: "Not only translation", zh: "不只是翻译" },
      text: {
        en: `Nothing in the decoder knows that it translates. Here the encoder is another network, which looks at a photo and gives one state {h|j} for each region of a grid.
          The decoder and its attention are those of the chapter on attention, trained on captions. Choose a word to see which regions it read. Paint over regions to hide them, or try a photo of your own.`,
        zh: `解码器里没有任何部分知道自己在做翻译。这里的编码器是另一种网络：它看一张照片，为网格中的每个区域给出一个状态 {h|j}。
          解码器和它的注意力与注意力那一章的相同，只是用图片描述训练的。选择一个词，看它读了哪些区域。涂抹区域可以隐藏它们，也可以试试你自己的照片。`,
      },
      slide: {
        en: `With another encoder, the same decoder describes a photo. Attention weighs regions in place of tokens.`,
        zh: `换一个编码器，同样的解码器就能描述照片。注意力权衡的是区域，而不是词元。`,
      },
      params: { model: PHOTO_MODEL, text: EXAMPLE_PHOTOS[0].name },
      figure: "photo",
      pose: () => ({ pin: { output: 1 } }),
    },
    {
      id: "other-pairs",
      title: { en: "Other pairs of texts", zh: "别的句对" },
      text: {
        en: `The encoder need not change at all. Give the model other pairs of texts, and the same design writes replies or summaries.`,
        zh: `编码器也可以完全不变。给模型换一批句对，同样的设计就能写回复或摘要。`,
      },
      slide: {
        en: `With other pairs of texts, the same design writes replies or summaries.`,
        zh: `换一批句对，同样的设计就能写回复或摘要。`,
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
