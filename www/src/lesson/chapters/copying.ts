import { ATTENTION_MODEL, DEFAULT_MODEL } from "../../address/params";
import type { Scene } from "../../trace/scene";
import { encoded, translationOf, wordsOf, written } from "../facts";
import { ALIGNING } from "../parts";
import type { Step, StepData } from "../step";

const NAME = "Lena";

const withoutCopying = ({ run }: StepData): string =>
  translationOf(run({ model: ATTENTION_MODEL }));

/** The first output that was copied from a word that starts with a capital, or else the first output. */
function copiedName({ outputLabels, copiedFrom }: Scene): number {
  const isName = (label = ""): boolean => /^\p{Lu}/u.test(label);
  const found = copiedFrom.findIndex((from, i) => from !== undefined && isName(outputLabels[i]));
  return Math.max(0, found);
}

export const NAMES: Step = {
  id: "names",
  title: { en: "Attention can copy a name", zh: "注意力可以复制人名" },
  text: {
    en: `This chapter's model takes every output from its vocabulary, so it often loses a name. It writes {older}
      The picture now shows a model that can also copy. Its [copy gate](copying) divides the probability between the vocabulary and the source. Attention then shares the source's part among the source tokens. This model writes {unchanged}
      Try it with your own name.`,
    zh: `本章的模型只从词表中选取输出，所以常常丢掉人名。它写的是 {older}
      现在图中是一个还会复制的模型。它的[复制门](copying)把概率分给词表和源句，源句的那一份再按注意力分给各个源词元。这个模型写的是 {unchanged}
      用你自己的名字试一试。`,
  },
  slide: {
    en: `This chapter's model writes {older} A model with a [copy gate](copying) can take tokens from the source. It writes {unchanged}`,
    zh: `本章的模型写的是 {older} 带[复制门](copying)的模型可以直接取用源句的词元，它写的是 {unchanged}`,
  },
  aside: {
    en: `The gate is not the only difference: this model also saw many more names in training. With its gate shut, it writes {shut}
      It also follows Luong: it updates its state first, and attends with the new state. The box before each output joins that state with the context.`,
    zh: `复制门并不是唯一的区别：这个模型在训练中还见过多得多的人名。关闭复制门后，它写的是 {shut}
      它还采用 Luong 的顺序：先更新状态，再用新状态计算注意力。每个输出之前的方框把这个状态与上下文合在一起。`,
  },
  params: { text: `Ich heiße ${NAME}.`, model: DEFAULT_MODEL },
  otherModels: [ATTENTION_MODEL],
  parts: ALIGNING,
  pose: ({ scene }) => ({ pin: { output: copiedName(scene) } }),
  facts: {
    older: (data) => written(withoutCopying(data)),
    shut: ({ run }) => written(translationOf(run({ nocopy: true }))),
    name: () => encoded(NAME),
  },
  claim: {
    text: {
      en: "Only the model that copies keeps {name}.",
      zh: "只有会复制的模型保留了 {name}。",
    },
    holds: (data) =>
      wordsOf(translationOf(data.scene)).includes(NAME) &&
      !wordsOf(withoutCopying(data)).includes(NAME),
  },
};
