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
        en: `Every matrix starts as random numbers, the [parameters](parameter). This new, tiny model must learn to reverse digits. One update takes a [batch](batch) of examples and finds their mean loss.
          Short examples are filled up with <pad>, which is masked: it changes no state and has no loss. Examples are never joined by <sos> and <eos>.
          The [gradient](gradient) says how the loss depends on each parameter. Each then moves a little, the way that lowers the loss.`,
        zh: `每个矩阵起初都是随机数，这些数就是[参数](parameter)。这个全新的小模型要学会把数字倒过来。一次更新取一个[批次](batch)的样本，算出平均损失。
          较短的样本用 <pad> 补齐，补上的部分会被掩蔽：不改变状态，也不计损失。样本之间从不靠 <sos> 和 <eos> 首尾相连。
          [梯度](gradient)表示损失怎样随每个参数变化。然后每个参数都朝降低损失的方向挪动一点。`,
      },
      params: { sheet: "update" },
      figure: "train",
      formula: {
        symbols: {
          en: "loss = Σ −log {P}({y|i}) / tokens in the batch",
          zh: "损失 = Σ −log {P}({y|i}) / 批次中的词元数",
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
          en: "After {updates} it gets {exact} of the held-out examples exactly right, and turns {digits} into {reversed}. The loss alone taught it where to look.",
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
      figure: "share",
    },
  ],
};
