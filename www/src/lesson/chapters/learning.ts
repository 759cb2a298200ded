import { decimal, share } from "../../language/format";
import { peak } from "../../trace/hypotheses";
import { encoded, translationOf, written } from "../facts";
import type { Chapter, StepData } from "../step";

/** The question is about this source, whichever one the student watches. */
const DIGITS = "2718459";

/**
 * Whether the largest weight moves right (1) or left (−1) from the first output to the last, or
 * stays.
 */
function slope({ trained }: StepData): number {
  const peaks = trained(DIGITS)
    .scene.outputs.slice(0, -1)
    .map(({ weights }) => (weights ? peak(weights) : 0));
  return Math.sign((peaks.at(-1) ?? 0) - (peaks[0] ?? 0));
}

export const LEARNING: Chapter = {
  title: { en: "Learning", zh: "学习" },
  params: {},
  steps: [
    {
      id: "update",
      title: { en: "One update", zh: "一次更新" },
      text: {
        en: `The numbers in a model's matrices are its [parameters](parameter). They start as random numbers. This new, tiny model must learn to reverse digits.
          One update takes a [batch](batch) of examples, and finds their mean loss. The [gradient](gradient) says how the loss depends on each parameter. Each parameter then moves a little in the direction that lowers the loss.`,
        zh: `模型各个矩阵中的数就是它的[参数](parameter)，起初都是随机数。这个全新的小模型要学会把数字倒过来。
          一次更新取一个[批次](batch)的样本，算出平均损失。[梯度](gradient)表示损失怎样随每个参数变化。然后每个参数都朝降低损失的方向挪动一点。`,
      },
      slide: {
        en: `The [parameters](parameter) are the model’s numbers. For a [batch](batch) of examples, the [gradient](gradient) says how to move each one to lower the loss.`,
        zh: `[参数](parameter)是模型中的数。对一个[批次](batch)的样本，[梯度](gradient)指出每个参数怎样挪动才能降低损失。`,
      },
      aside: {
        en: `Short examples are filled up with <pad> tokens, so that all have one length. These tokens change no state and have no loss. The examples of a batch stay separate. They are not joined by <sos> and <eos>.`,
        zh: `较短的样本用 <pad> 补齐到同样的长度。这些词元不改变状态，也不计损失。一个批次中的样本彼此独立，不会靠 <sos> 和 <eos> 首尾相连。`,
      },
      params: { sheet: "update" },
      figure: "train",
      formula: {
        symbols: [
          [{ en: "loss", zh: "损失" }, "="],
          {
            fraction: [
              ["−", { sumOver: "i" }, "log {P}({y|i} | {y|<i}, {x})"],
              { en: "tokens in the batch", zh: "批次中的词元数" },
            ],
          },
        ],
        code: "update",
        shapes({ update }) {
          const { rows } = update();
          return { reference: [rows.length, Math.max(...rows.map(({ losses }) => losses.length))] };
        },
        numbers({ update }) {
          const losses = update().rows.flatMap((row) => row.losses);
          const shown = losses.slice(0, 3).map((loss) => decimal(loss));
          return `${decimal(update().loss, 3)} = (${shown.join(" + ")} + …) / ${losses.length}`;
        },
      },
    },
    {
      id: "training",
      title: { en: "An alignment appears", zh: "对齐出现了" },
      text: {
        en: `Now repeat that a few hundred times. The model is shown only digits and their reversal, and is never told where to look.
          The charts follow held-out examples: ones that are kept back, and never trained on.`,
        zh: `现在把这个过程重复几百次。模型只看得到数字和它们的倒序，从来没人告诉它该往哪里看。
          图表跟踪的是留出的样本：它们被单独放在一边，从不参与训练。`,
      },
      slide: {
        en: `Repeat that a few hundred times. The model is never told where to look.`,
        zh: `把这个过程重复几百次。从来没人告诉模型该往哪里看。`,
      },
      params: { watch: DIGITS },
      figure: "train",
      facts: {
        updates: ({ trained }) => ({
          count: trained(DIGITS).run.checks.at(-1)?.update ?? 0,
          phrase: "{count} {count|update|updates}",
        }),
        exact: ({ trained }) => share(trained(DIGITS).run.checks.at(-1)?.exact ?? 0),
        digits: () => encoded(DIGITS),
        reversed: ({ trained }) => written(translationOf(trained(DIGITS).scene)),
      },
      question: {
        ask: {
          en: "From left to right, which way will the line run in the alignment of {digits}?",
          zh: "{digits} 的对齐图里那条线会是什么走向？",
        },
        options: () => [
          { en: "╱ Up", zh: "╱ 向右上" },
          { en: "│ Upright", zh: "│ 竖直" },
          { en: "╲ Down", zh: "╲ 向右下" },
        ],
        answer: (data) => 1 + slope(data),
        explanation: {
          en: "After {updates} it gets {exact} of the held-out examples exactly right, and turns {digits} into {reversed}. It learned where to look only by lowering its loss.",
          zh: "经过 {updates}，它的完全正确率是 {exact}，并把 {digits} 变成了 {reversed}。教会它往哪里看的，只有损失。",
        },
        pose: () => ({}),
      },
    },
    {
      id: "share",
      title: { en: "Take it with you", zh: "把它带走" },
      text: {
        en: `The translation models learned in just that way, from sentence pairs, for longer. Everything that you have seen runs on a phone too.
          The address of this page always holds what is on screen, so any picture can be handed in as a link.`,
        zh: `翻译模型正是这样从句对中学出来的，只是学得更久。你看到的一切在手机上也能运行。
          本页的网址始终记录着屏幕上的内容，所以任何一幅图都可以用链接来提交。`,
      },
      slide: {
        en: `The translation models learned in the same way, from sentence pairs. All of this runs on your phone too.`,
        zh: `翻译模型也是这样从句对中学出来的。这一切在你的手机上也能运行。`,
      },
      figure: "share",
    },
  ],
};
