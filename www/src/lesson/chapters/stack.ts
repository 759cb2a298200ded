// The second chapter on the Transformer: its decoder, its layers, and how well it does.

import { ATTENTION_MODEL, DEFAULTS, TRANSFORMER_MODEL } from "../../address/params";
import { headOf } from "../../families/transformer/attention";
import type { Scene } from "../../trace/scene";
import { decoded, first, predictions, sizesOf, translationOf, written } from "../facts";
import { MASKING, THREE_ATTENTIONS } from "../parts";
import type { Chapter, StepData } from "../step";
import { bleu } from "./bottleneck";
import { OPEN_HEAD } from "./heads";

/** The third output, or the last if there are fewer. */
const third = ({ outputs }: Scene): number => Math.min(2, outputs.length - 1);

/** How many inputs the decoder's self-attention weighs at output i. */
function seenAt({ outputs, config }: Scene, i: number): number {
  const weights = outputs[i]?.step.column?.layers[0]?.self_attention.weights;
  return (weights?.length ?? 0) / (config.heads ?? 1);
}

/** Only the newest input, those so far, or all. In a short output these are not three numbers. */
function counts({ scene }: StepData): number[] {
  const options = [1, third(scene) + 1, scene.outputs.length];
  return new Set(options).size === options.length ? options : [];
}

export const STACK: Chapter = {
  title: { en: "The whole Transformer", zh: "完整的 Transformer" },
  params: { model: TRANSFORMER_MODEL, text: DEFAULTS.text },
  steps: [
    {
      id: "own-words",
      title: { en: "The decoder looks at its own words", zh: "解码器看自己写的词" },
      text: {
        en: `The decoder has no recurrent state either. It is still fed its last output, and it uses self-attention to remember what it has written.`,
        zh: `解码器也没有循环状态。它仍然以上一个输出为输入，并用自注意力记住自己写过什么。`,
      },
      slide: {
        en: `The decoder uses self-attention to remember what it has written.`,
        zh: `解码器用自注意力记住自己写过什么。`,
      },
      parts: MASKING,
      pose: ({ scene }) => ({ pin: { output: third(scene) } }),
      facts: {
        writing: ({ scene }) => decoded(scene.outputLabels[third(scene)]),
        inputs: ({ scene }) => scene.outputs.length,
        seen: ({ scene }) => seenAt(scene, third(scene)),
      },
      question: {
        ask: {
          en: "The decoder has {inputs} inputs here, and <sos> is the first. How many may it weigh when it writes its third token, {writing}?",
          zh: "这里解码器共有 {inputs} 个输入，第一个是 <sos>。写第三个词元 {writing} 时，它可以给多少个输入分配权重？",
        },
        options: counts,
        answer: (data) => counts(data).indexOf(seenAt(data.scene, third(data.scene))),
        explanation: {
          en: "It weighs {seen}: <sos> and the outputs before this one. The next input is {writing} itself, which it has to predict.",
          zh: "是 {seen} 个：<sos> 和之前的输出。下一个输入就是 {writing} 本身，而这正是它要预测的。",
        },
        pose: () => ({}),
        parts: MASKING.filter((part) => part !== "loop"),
      },
    },
    {
      id: "mask",
      title: { en: "No looking ahead", zh: "不许往后看" },
      text: {
        en: `In training, teacher forcing gives the decoder the whole reference at once. It could then simply copy the next token.
          A [causal mask](mask) prevents that. It sets the scores of all later positions to minus infinity, so that softmax gives them no weight.`,
        zh: `训练时，教师强制把整句参考译文一次送进解码器。这样它就可以直接照抄下一个词元。
          [因果掩码](mask)防止了这一点：它把之后所有位置的得分设为负无穷，softmax 就不会给它们任何权重。`,
      },
      slide: {
        en: `In training the decoder gets the whole reference. A [causal mask](mask) hides later positions, so that it cannot copy the answer.`,
        zh: `训练时解码器得到整句参考译文。[因果掩码](mask)遮住之后的位置，使它不能照抄答案。`,
      },
      aside: {
        en: `Thanks to the mask, training computes all outputs at once. Translating still goes one token at a time. The keys and values of earlier positions never change, so they are kept and used again. This is called the key-value cache.`,
        zh: `有了掩码，训练时可以同时计算所有输出。翻译时仍然一次写一个词元。之前各位置的键和值不会再变，所以可以存下来重复使用，这叫键值缓存。`,
      },
      parts: MASKING,
      pose: ({ scene }) => ({ pin: { output: third(scene) } }),
      formula: {
        symbols: ["{e|ij} = −∞,", "{j} > {i}"],
        code: "mask",
        shapes(data) {
          const { outputs } = sizesOf(data);
          return { e: [outputs, outputs], alpha: [outputs, outputs] };
        },
      },
    },
    {
      id: "residual",
      title: { en: "Each layer adds to one vector", zh: "每一层都加到同一个向量上" },
      text: {
        en: `At each position, one vector {z} runs up through all the layers. This is the [residual path](residual), the upright line. No part of a layer replaces {z}. It adds its output {F} to it, at a ⊕, and the sum is normalized.
          After attention comes a small [feed-forward network](forward), which works on each position alone. The numbers here are its part in layer {layer}, for {output}.`,
        zh: `在每个位置，都有一个向量 {z} 自下而上穿过所有层，这就是[残差路径](residual)，即图中的竖线。层里的各个部分都不替换 {z}，而是在 ⊕ 处把自己的输出 {F} 加上去，再把和归一化。
          注意力之后是一个小的[前馈网络](forward)，它单独处理每个位置。这里的数字是写 {output} 时，它在第 {layer} 层的那一步。`,
      },
      slide: {
        en: `One vector {z} runs up the [residual path](residual). Attention adds to it, and then a [feed-forward network](forward) does.`,
        zh: `一个向量 {z} 沿[残差路径](residual)向上。注意力先加到它上面，然后是[前馈网络](forward)。`,
      },
      aside: {
        en: `Layer norm shifts and scales a vector to a mean of zero and a variance of one. Then it applies a learned gain and bias to each unit. The sums give the gradient a short way down to the first layer, which helps deep models to learn.`,
        zh: `层归一化先把向量平移、缩放到均值为零、方差为一，再给每一维乘上学出来的增益并加上偏置。这些加法让梯度有一条通往第一层的近路，有助于深层模型学习。`,
      },
      params: { level: "numbers" },
      parts: THREE_ATTENTIONS,
      pose: ({ scene }) => ({ pin: { output: third(scene) } }),
      facts: OPEN_HEAD,
      formula: {
        symbols: ["{z} ←", "LayerNorm({z} + {F})"],
        code: "residual",
        shapes: ({ scene: { config } }) => ({ z: [config.embedding] }),
        numbers({ scene, output }) {
          const layer = output.step.column?.layers[headOf(scene, "decoder").layer];
          const { added, state } = layer?.feed_forward ?? {};
          return `${first(state, 1)} = LayerNorm(${first(layer?.cross_attention?.state, 1)} +\u00a0${first(added, 1)})`;
        },
      },
    },
    {
      id: "three-attentions",
      title: { en: "Three attentions", zh: "三种注意力" },
      text: {
        en: `This is the whole model. The source looks at itself, the outputs look at the outputs before them, and cross-attention joins the two sides.
          The rest has not changed: tokens, embeddings, a softmax over the vocabulary, the search and the loss. The Transformer writes {unchanged} The recurrent model with attention writes {recurrent}`,
        zh: `这就是整个模型。源句看自己，输出看之前的输出，交叉注意力把两边连起来。
          其余的都没有变：词元、嵌入、词表上的 softmax、搜索和损失。Transformer 写的是 {unchanged} 带注意力的循环模型写的是 {recurrent}`,
      },
      slide: {
        en: `The source looks at itself, the outputs look back, and cross-attention joins them. Tokens, search and loss have not changed.`,
        zh: `源句看自己，输出往回看，交叉注意力把两边连起来。词元、搜索和损失都没有变。`,
      },
      otherModels: [ATTENTION_MODEL],
      parts: THREE_ATTENTIONS,
      walk: predictions,
      facts: { recurrent: ({ run }) => written(translationOf(run({ model: ATTENTION_MODEL }))) },
    },
    {
      id: "four-models",
      title: { en: "Is it better?", zh: "它更好吗？" },
      text: {
        en: `This Transformer has the same data, the same number of updates and about the same size as the recurrent model with attention. On the shortest inputs their BLEU is {transformerShort} and {attentionShort}. On the longest it is {transformerLong} and {attentionLong}.
          So it is no better on this test. Its advantage is in training. With no position waiting for another, far larger models could learn from far more text. Most large language models are the decoder alone, without cross-attention.`,
        zh: `这个 Transformer 与带注意力的循环模型用的数据相同，更新次数相同，大小也差不多。在最短的输入上，两者的 BLEU 是 {transformerShort} 和 {attentionShort}；在最长的输入上是 {transformerLong} 和 {attentionLong}。
          可见在这项测试中它并不更好。它的优势在训练上。各个位置不必互相等待，于是大得多的模型可以从多得多的文本中学习。大多数大语言模型只有解码器，没有交叉注意力。`,
      },
      slide: {
        en: `On long inputs this small Transformer gets a BLEU of {transformerLong}, and the recurrent model {attentionLong}. Its design lets far larger models be trained.`,
        zh: `输入很长时，这个小 Transformer 的 BLEU 是 {transformerLong}，循环模型是 {attentionLong}。它的设计让人们能训练大得多的模型。`,
      },
      figure: "all-lengths",
      facts: {
        transformerShort: bleu(TRANSFORMER_MODEL, 0),
        transformerLong: bleu(TRANSFORMER_MODEL, -1),
        attentionShort: bleu(ATTENTION_MODEL, 0),
        attentionLong: bleu(ATTENTION_MODEL, -1),
      },
    },
  ],
};
