// The lesson's terms, in the order in which it introduces them.

import type { Each } from "../language/language";
import type { Hue, NetworkPart } from "../widgets/shapes";

export interface Term {
  name: Each;
  meaning: Each;
  hue?: Hue;
  /** What pointing at the term lights. */
  parts?: NetworkPart[];
}

const term = (
  en: [string, string],
  zh: [string, string],
  hue?: Hue,
  ...parts: NetworkPart[]
): Term => ({
  name: { en: en[0], zh: zh[0] },
  meaning: { en: en[1], zh: zh[1] },
  ...(hue && { hue }),
  ...(parts.length > 0 && { parts }),
});

export const GLOSSARY: Record<string, Term> = {
  source: term(
    [
      "source",
      "The sequence that goes in, written x. The one that should come out is the target, y.",
    ],
    ["源句", "输入的序列，记作 x。应当输出的序列叫目标句，记作 y。"],
    "encoder",
    "source",
  ),
  encoder: term(
    ["encoder", "The half that reads the source and turns it into vectors."],
    ["编码器", "读入源句并把它概括成向量的那一半网络。"],
    "encoder",
    "encoder",
  ),
  decoder: term(
    [
      "decoder",
      "The half that reads the encoder's vectors and writes the output, a token at a time.",
    ],
    ["解码器", "读取编码器的向量、逐个写出词元的那一半网络。"],
    "decoder",
    "decoder",
  ),
  seq2seq: term(
    [
      "sequence to sequence",
      "Seq2seq: an encoder and a decoder, trained together to turn one sequence into another of any length.",
    ],
    ["序列到序列", "即 seq2seq：一起训练的编码器和解码器，把一个序列变成另一个任意长度的序列。"],
  ),
  token: term(
    ["token", "What the model reads or writes in one step: a word, a piece of a word, or a mark."],
    ["词元", "模型一步读入或写出的单位：一个词、词的一段，或一个符号。"],
    "encoder",
    "source",
    "output",
  ),
  vocabulary: term(
    ["vocabulary", "The fixed list of tokens of one language. A token's place in it is its id."],
    ["词表", "一种语言的固定词元列表。词元在表中的位置就是它的编号。"],
  ),
  embedding: term(
    ["embedding", "A token's vector: one row of a matrix that is learned with the model."],
    ["嵌入", "词元的向量，是随模型一起学到的矩阵中的一行。"],
    "encoder",
    "embedding",
  ),
  state: term(
    [
      "state",
      "The vector that a recurrent network carries from step to step, also called its hidden state. The encoder's is h, and the decoder's s.",
    ],
    ["状态", "循环网络从一步带到下一步的向量，也叫隐状态。编码器的记作 h，解码器的记作 s。"],
    "encoder",
    "annotation",
  ),
  cell: term(
    [
      "cell",
      "The function that makes a new state from an input and the last state. GRU (gated recurrent unit) and LSTM (long short-term memory) are two kinds.",
    ],
    [
      "循环单元",
      "由输入和上一个状态算出新状态的函数。GRU（门控循环单元）和 LSTM（长短期记忆）是其中两种。",
    ],
    "encoder",
    "encoder",
  ),
  unit: term(["unit", "One of a vector's numbers."], ["维", "向量中的一个数。"]),
  "cell-state": term(
    ["cell state", "An LSTM's second vector: a memory that only its gates change."],
    ["细胞状态", "LSTM 的第二个向量，是只由各个门来改动的记忆。"],
  ),
  gate: term(
    [
      "gate",
      "A number between 0 and 1 for each unit, which a cell computes and multiplies by, to let a value through or shut it out.",
    ],
    ["门", "循环单元为每一维算出的 0 到 1 之间的数，与某个值相乘，以放行或阻断它。"],
  ),
  layer: term(
    ["layer", "One row of cells. A higher layer reads the states of the one below."],
    ["层", "一行循环单元。上层读取下层的状态。"],
    "encoder",
    "encoder",
  ),
  handover: term(
    ["handover", "Making the decoder's first state from the encoder's final one."],
    ["交接", "用编码器的最终状态得到解码器的初始状态。"],
    "encoder",
    "handover",
  ),
  logit: term(
    [
      "logit",
      "The output layer's number for one token, before softmax. It may be negative, or large.",
    ],
    ["logit", "输出层给某个词元的数，尚未经过 softmax。它可以是负数，也可以很大。"],
  ),
  softmax: term(
    [
      "softmax",
      "Takes exp of each number in a list and divides by the sum, which gives positive numbers that add up to 1.",
    ],
    ["softmax", "对一组数分别取 exp 再除以总和，得到总和为 1 的一组正数。"],
    "decoder",
    "probability",
  ),
  bottleneck: term(
    [
      "bottleneck",
      "The summary of fixed size through which a model without attention must pass any source.",
    ],
    ["瓶颈", "没有注意力的模型必须把任何源句都装进的那份大小固定的摘要。"],
    "encoder",
    "handover",
  ),
  context: term(
    [
      "context",
      "The vector c that tells the decoder about the source at each step. It is constant without attention.",
    ],
    ["上下文", "每一步向解码器提供源句信息的向量 c。没有注意力时，它始终不变。"],
    "attention",
    "context",
  ),
  attention: term(
    [
      "attention",
      "Making a new context for each output, as a weighted sum of the encoder's states.",
    ],
    ["注意力", "把编码器的各个状态加权求和，为每个输出得到新的上下文。"],
    "attention",
    "weights",
    "context",
  ),
  bleu: term(
    [
      "BLEU",
      "From 0 to 100: how many runs of one to four words the outputs share with human translations, less a penalty for being short.",
    ],
    ["BLEU", "0 到 100 的分数：看输出与人工译文有多少一到四个词的片段相同，过短则扣分。"],
  ),
  bidirectional: term(
    [
      "bidirectional",
      "Reading the source both ways, with a cell for each, so that every state knows the whole sentence.",
    ],
    ["双向", "用两个循环单元分别正着读和倒着读源句，使每个状态都了解整句。"],
    "encoder",
    "encoder",
  ),
  score: term(
    ["score", "The number e that says how well one source position suits the decoder's state."],
    ["得分", "表示某个源位置与解码器状态有多匹配的数 e。"],
    "attention",
    "scores",
  ),
  weight: term(
    [
      "attention weight",
      "A source position's share α of one context. One output's weights add up to 1.",
    ],
    ["注意力权重", "某个源位置在一个上下文中所占的比例 α。同一个输出的权重总和为 1。"],
    "attention",
    "weights",
  ),
  alignment: term(
    [
      "alignment",
      "All attention weights as a table, with a row for each output and a column for each source token.",
    ],
    ["对齐", "由全部注意力权重组成的表，每行一个输出，每列一个源词元。"],
    "attention",
    "weights",
  ),
  copying: term(
    [
      "copy gate",
      "A number from zero to one that divides an output's probability between the vocabulary and the source.",
    ],
    ["复制门", "一个介于零和一之间的数，把输出的概率分给词表和源句。"],
    "attention",
    "weights",
  ),
  greedy: term(
    ["greedy search", "Taking the likeliest token at every step."],
    ["贪心搜索", "每一步都选概率最高的词元。"],
  ),
  beam: term(
    [
      "beam search",
      "Keeping the few likeliest hypotheses at every step. Their number is the beam's width.",
    ],
    ["束搜索", "每一步都保留概率最高的几个候选。保留的个数叫束宽。"],
  ),
  hypothesis: term(
    ["hypothesis", "An output, finished or not, that a search is considering."],
    ["候选", "搜索正在考虑的一个输出，可能已写完，也可能没有。"],
    "decoder",
  ),
  pruning: term(
    ["pruning", "Dropping a hypothesis from the beam for good."],
    ["剪枝", "把一个候选永久移出束。"],
  ),
  penalty: term(
    [
      "length penalty",
      "The power of its length by which a finished hypothesis's sum is divided. At 0, short ones are favoured.",
    ],
    [
      "长度惩罚",
      "已完成候选的总和要除以其长度的若干次方，这个指数就是长度惩罚。为 0 时对短句有利。",
    ],
  ),
  reference: term(
    ["reference", "A translation that is known to be right."],
    ["参考译文", "已知正确的译文。"],
    "teacher",
  ),
  loss: term(
    [
      "loss",
      "The mean of −log P over the reference's tokens, also called cross-entropy. Perplexity is exp of it.",
    ],
    ["损失", "参考译文各词元 −log P 的平均值，也叫交叉熵。对它取 exp 就是困惑度。"],
  ),
  forcing: term(
    [
      "teacher forcing",
      "In training, feeding the decoder the reference's last token in place of its own.",
    ],
    ["教师强制", "训练时给解码器送入参考译文的上一个词元，而不是它自己的输出。"],
    "teacher",
  ),
  parameter: term(
    [
      "parameter",
      "A number that training changes, such as an entry of a matrix. Parameters are also called weights, but are not attention weights.",
    ],
    ["参数", "训练会改变的数，例如矩阵中的元素。参数也叫权重，但不是注意力权重。"],
  ),
  batch: term(
    [
      "batch",
      "Examples that share one update. They are padded to one length, and the padding is masked.",
    ],
    ["批次", "共用一次更新的一组样本。它们被填充到同样长度，填充部分会被掩蔽。"],
  ),
  gradient: term(
    [
      "gradient",
      "For each parameter, how fast the loss changes with it. The learning rate sets how far an update follows it.",
    ],
    ["梯度", "损失随每个参数变化的快慢。一次更新沿它走多远，由学习率决定。"],
  ),
  transformer: term(
    [
      "Transformer",
      "An encoder-decoder built of attention, with no recurrent cell. Large language models descend from it.",
    ],
    ["Transformer", "由注意力构成、没有循环单元的编码器-解码器。大语言模型由它发展而来。"],
  ),
  cross: term(
    [
      "cross-attention",
      "Attention whose queries come from the decoder, and whose keys and values come from the encoder.",
    ],
    ["交叉注意力", "查询来自解码器、键和值来自编码器的注意力。"],
    "attention",
    "weights",
  ),
  head: term(
    [
      "head",
      "One of the attentions that a layer computes side by side, each with its own weights.",
    ],
    ["注意力头", "一层中并排计算的几个注意力之一，各有自己的权重。"],
    "attention",
    "weights",
  ),
  self: term(
    [
      "self-attention",
      "Attention within one sentence: each position makes a query, a key and a value.",
    ],
    ["自注意力", "同一个句子内部的注意力：每个位置都产生一个查询、一个键和一个值。"],
    "attention",
    "reading",
    "loop",
  ),
  position: term(
    [
      "positional encoding",
      "A vector that depends only on a token's position, and is added to its embedding.",
    ],
    ["位置编码", "只取决于词元位置的向量，加在词元的嵌入上。"],
  ),
  mask: term(
    [
      "causal mask",
      "The rule that a position of the decoder sees itself and earlier ones, and no later one.",
    ],
    ["因果掩码", "解码器的每个位置只能看到自己和之前的位置，看不到之后的。"],
    undefined,
    "loop",
  ),
  residual: term(
    [
      "residual path",
      "The vector that runs through all layers at one position. Each part of a layer adds to it.",
    ],
    ["残差路径", "在一个位置上贯穿所有层的向量。层里的每个部分都把输出加到它上面。"],
  ),
  forward: term(
    [
      "feed-forward network",
      "Two linear layers with a simple function between them. It is the same at every position.",
    ],
    ["前馈网络", "两个线性层，中间夹一个简单的函数。它在每个位置都是同一个。"],
  ),
};
