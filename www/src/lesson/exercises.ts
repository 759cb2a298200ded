import { ATTENTION_MODEL, type Params } from "../address/params";
import type { Each } from "../language/language";

const model = ATTENTION_MODEL;

/** docs/teaching.md has the answers. */
export const EXERCISES: { task: Each; start: Partial<Params> }[] = [
  {
    task: {
      en: "Save the trace, from Share. From its scores and encoder states, recompute one row of attention weights and its context.",
      zh: "在“分享”中保存计算记录。用其中的得分和编码器状态，重新算出一行注意力权重及其上下文。",
    },
    start: { model, text: "Der Hund schläft.", pin: { output: 1 }, open: "attention" },
  },
  {
    task: {
      en: "Find a sentence on which a beam beats greedy search, and one on which the likelier output reads worse.",
      zh: "找一个束搜索胜过贪心搜索的句子，再找一个概率更高的输出反而更差的句子。",
    },
    start: { model, text: "Er bleibt zu Hause, weil er krank ist.", beam: 5, view: "search" },
  },
  {
    task: {
      en: "Paste sentences of your own, longer and longer. At what length does each model break?",
      zh: "粘贴你自己的句子，一句比一句长。每个模型在多长时开始出错？",
    },
    start: { tab: "compare", text: "Ein Mann in einer roten Jacke fährt mit dem Fahrrad." },
  },
  {
    task: {
      en: "Compare the states of two sentences that have the same words in another order. Where do the paths part, and why?",
      zh: "比较两个用词相同、语序不同的句子的状态。两条轨迹从哪里分开？为什么？",
    },
    start: {
      tab: "compare",
      model: "de-en-plain",
      text: "Der Hund beißt den Mann.",
      other: "Der Mann beißt den Hund.",
    },
  },
  {
    task: {
      en: "Find a word whose removal matters more than its attention weights suggest.",
      zh: "找一个词：删掉它造成的影响，比它的注意力权重所显示的要大。",
    },
    start: { model, text: "Ich stehe jeden Tag um sieben Uhr auf.", view: "deletion" },
  },
  {
    task: {
      en: "Diagnose a wrong translation. Was it the tokens, the attention or the search? To tell, look at its tokens, move a weight, try a beam, and replace one word of the source.",
      zh: "诊断一句错误的翻译：问题出在词元、注意力还是搜索？可以查看词元、改动一个权重、试试束搜索，再换掉源句中的一个词。",
    },
    start: { model, text: "Ich habe meine Hausschuhe verloren." },
  },
  {
    task: {
      en: "Train digit reversal from one seed, once with attention and once with a fixed context. Compare the curves.",
      zh: "用同一个种子训练数字倒序，一次用注意力，一次用固定上下文。比较两条曲线。",
    },
    start: { tab: "train", task: "digits" },
  },
];
