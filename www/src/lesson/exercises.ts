import { ATTENTION_MODEL, type Params, TRANSFORMER_MODEL } from "../address/params";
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
  {
    task: {
      en: "Open one head of the Transformer in the inspector. From its row q · k, recompute its weights by hand. What would they be without the division by √d?",
      zh: "在检查器中打开 Transformer 的一个头。用其中 q · k 那一行，手算出它的权重。如果不除以 √d，权重会是多少？",
    },
    start: {
      model: TRANSFORMER_MODEL,
      text: "Der Hund schläft.",
      pin: { output: 1 },
      open: "attention",
    },
  },
  {
    task: {
      en: "In the grid of the encoder's heads, find one that looks at a neighbouring token. Does it do so in other sentences too?",
      zh: "在编码器各个头的小图中，找一个关注相邻词元的头。换别的句子，它还是这样吗？",
    },
    start: { model: TRANSFORMER_MODEL, level: "steps" },
  },
  {
    task: {
      en: "Switch off heads of cross-attention, one after another, until the translation changes. How few are enough?",
      zh: "逐个关闭交叉注意力的头，直到译文改变。最少要关几个？",
    },
    start: { model: TRANSFORMER_MODEL, level: "steps" },
  },
  {
    task: {
      en: "Train digit reversal with a Transformer, and with a GRU with attention. Which needs fewer updates? Find a head that reverses.",
      zh: "分别用 Transformer 和带注意力的 GRU 训练数字倒序。哪个需要的更新次数更少？找一个负责倒序的头。",
    },
    start: { tab: "train", task: "digits", cell: "transformer" },
  },
];
