// The first chapter on the Transformer: its attention.

import { ATTENTION_MODEL, DEFAULTS, TRANSFORMER_MODEL } from "../../address/params";
import { columnsOf, headInputs, headOf, rowsOf } from "../../families/transformer/attention";
import { decimal } from "../../language/format";
import type { Head } from "../../protocol/engine";
import { farthestAhead } from "../../trace/crossing";
import { aligningHead } from "../../trace/heads";
import { peak } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { best, encoded, first, share, sizesOf, translationOf, written } from "../facts";
import { CROSS_READING, SELF_READING, SUMMING } from "../parts";
import type { Chapter, Fact, StepData } from "../step";

/** It moves every token of a sentence to a later position. */
const OPENER = "Ja, ";

/** The numbers of the open layer and head, as the picture counts them. */
export const OPEN_HEAD = {
  layer: ({ scene }: StepData): number => headOf(scene, "cross").layer + 1,
  head: ({ scene }: StepData): number => headOf(scene, "cross").head + 1,
};

/** It does not depend on which head the student has opened. */
function aligning({ unchanged: scene }: StepData): Head {
  const found = aligningHead(scene.config, scene.trace.encoding.tokens, columnsOf(scene, "cross"));
  return { attention: "cross", ...found };
}

function withoutAligning(data: StepData): string {
  return translationOf(data.run({ off: [aligning(data)] }));
}

/** The weights that source position j gives in the open head of the encoder. */
const readBy = ({ scene, j }: StepData): Float32Array =>
  rowsOf(scene, headOf(scene, "encoder"))[j]?.weights ?? new Float32Array(1);

/** The head and the word of the encoder with the largest weight on another word. */
function clearestReader(scene: Scene): { layer: number; head: number; source: number } {
  const [layers, heads] = [scene.config.layers, scene.config.heads ?? 1];
  const isWord = (j: number): boolean =>
    /\p{L}/u.test(scene.sourceLabels[j] ?? "") && Boolean(scene.trace.encoding.tokens[j]?.span);
  const all = Array.from({ length: layers * heads }, (_, index) => {
    const open = { layer: Math.floor(index / heads), head: index % heads };
    return rowsOf(scene, { attention: "encoder", ...open }).map(({ weights = [] }, source) => {
      const others = [...weights].filter((_, j) => j !== source && isWord(j) && isWord(source));
      return { ...open, source, weight: Math.max(0, ...others) };
    });
  }).flat();
  return all[best(all, ({ weight }) => weight)] ?? { layer: 0, head: 0, source: 0 };
}

/** Whether the first token's embedding, and its input to the first layer, change at a later position. */
function changesWhenMoved({ scene, run }: StepData): boolean[] {
  const here = scene.trace.encoding;
  const moved = run({ text: OPENER + scene.trace.spec.text }).trace.encoding;
  const j = 1 + moved.tokens.length - here.tokens.length;
  return [
    [here.tokens[1]?.embedding, moved.tokens[j]?.embedding],
    [here.columns?.[1]?.input, moved.columns?.[j]?.input],
  ].map(([a, b]) => String(a) !== String(b));
}

export const HEADS: Chapter = {
  title: { en: "Attention alone", zh: "只用注意力" },
  params: { model: TRANSFORMER_MODEL, text: DEFAULTS.text },
  steps: [
    {
      id: "transformer",
      title: { en: "From here to the Transformer", zh: "从这里到 Transformer" },
      text: {
        en: `This is the attention that you know. The [Transformer](transformer) keeps it, and has no recurrent cells. It calls the query {q}. From each source position it makes a key {k}, which is scored, and a value {v}, which is summed. The model in this picture uses {h|j} for both.
          The Transformer's score is a dot product, divided by the square root of the vectors' size {d}. Softmax and the weighted sum are the same as here.`,
        zh: `这是你已经熟悉的注意力。[Transformer](transformer) 保留了它，去掉了循环单元。它把查询记作 {q}，并为源句的每个位置算出用来打分的键 {k} 和用来求和的值 {v}。图中的模型两者都用 {h|j}。
          Transformer 的得分是点积，再除以向量维数 {d} 的平方根。Softmax 和加权求和与这里完全一样。`,
      },
      slide: {
        en: `The [Transformer](transformer) keeps attention and has no recurrent cells. A query {q} is scored against keys {k}, and values {v} are summed.`,
        zh: `[Transformer](transformer) 保留注意力，没有循环单元。查询 {q} 与键 {k} 打分，再对值 {v} 求和。`,
      },
      params: { model: ATTENTION_MODEL },
      parts: SUMMING,
      pose: ({ scene }) => ({ pin: { output: Math.min(4, scene.outputs.length - 1) } }),
      formula: {
        symbols: [
          ["{e|ij} =", { fraction: ["{q|i} · {k|j}", { root: "{d}" }] }, ","],
          ["{c|i} =", { sumOver: "j" }, "{α|ij} {v|j}"],
        ],
        code: "transformer",
        shapes(data) {
          const { sources, annotation } = sizesOf(data);
          return {
            q: [annotation],
            K: [sources, annotation],
            V: [sources, annotation],
            c: [annotation],
          };
        },
      },
    },
    {
      id: "keys",
      title: { en: "Queries and keys", zh: "查询与键" },
      text: {
        en: `The picture now shows a Transformer that learned from the same sentences. Its decoder still looks at the encoder's outputs. This is called [cross-attention](cross).
          One learned layer makes the query from the decoder's vector {z|i}. Another makes a key from each {h|j}. Their dot product is large when they point the same way. To write {output}, softmax gives {computed} to {token}.`,
        zh: `现在图中是一个 Transformer，它学的是同一批句子。它的解码器仍然查看编码器的输出，这叫[交叉注意力](cross)。
          一个学出来的层用解码器的向量 {z|i} 算出查询，另一个用每个 {h|j} 算出键。两者方向越一致，点积越大。写 {output} 时，softmax 给 {token} 的是 {computed}。`,
      },
      slide: {
        en: `In [cross-attention](cross), the query comes from the decoder and the keys from the encoder. To write {output}, softmax gives {computed} to {token}.`,
        zh: `在[交叉注意力](cross)中，查询来自解码器，键来自编码器。写 {output} 时，softmax 给 {token} 的是 {computed}。`,
      },
      aside: {
        en: `A dot product of long vectors tends to be large. Softmax would then give nearly all the weight to one token, and the gradient would be nearly zero. Dividing by the square root of {d} prevents that.`,
        zh: `长向量的点积往往很大。这样 softmax 会把几乎全部权重给一个词元，梯度也就接近于零。除以 {d} 的平方根可以避免这一点。`,
      },
      parts: CROSS_READING,
      pose: ({ scene }) => ({ pin: { output: farthestAhead(scene) } }),
      facts: { computed: ({ output, j }) => share((output.computed ?? output.weights)?.[j]) },
      formula: {
        symbols: [
          "{q|i} = {W|Q} {z|i} + {b|Q},",
          "{k|j} = {W|K} {h|j} + {b|K},",
          ["{e|ij} = {q|i} · {k|j} /", { root: "{d}" }],
        ],
        code: "keys",
        shapes(data) {
          const { sources, embedding } = sizesOf(data);
          return { z: [embedding], h: [sources, embedding], e: [sources] };
        },
        numbers({ scene, i, j, output, ask }) {
          const inputs = headInputs(scene, "cross", i);
          const { products, scores } = ask("head", {
            inputs,
            weights: [...(output.weights ?? [])],
            key: 0,
            unit: 0,
          });
          return `${scene.sourceLabels[j]}: ${decimal(scores[j] ?? 0)} = ${decimal(products[j] ?? 0)} / √${scene.config.head_size}`;
        },
      },
    },
    {
      id: "heads",
      title: { en: "Several heads", zh: "多个注意力头" },
      text: {
        en: `One set of weights can say only one thing about where to look. So each layer has {heads} [heads](head), each with its own queries, keys and values. A learned layer joins their sums.
          The lines are those of head {head} in layer {layer}. The button above the picture opens a small map of every head.`,
        zh: `一组权重只能表达一种看法。所以每一层有 {heads} 个[注意力头](head)，各有自己的查询、键和值。一个学出来的层把它们的加权和合在一起。
          图中的连线来自第 {layer} 层的第 {head} 个头。图上方的按钮可以打开每个头的小图。`,
      },
      slide: {
        en: `Each layer has {heads} [heads](head), each with its own weights. The lines are those of head {head} in layer {layer}.`,
        zh: `每一层有 {heads} 个[注意力头](head)，各有自己的权重。连线来自第 {layer} 层的第 {head} 个头。`,
      },
      parts: CROSS_READING,
      facts: {
        ...OPEN_HEAD,
        heads: ({ scene }) => scene.config.heads ?? 1,
      },
      formula: {
        symbols: ["{o|i} = {W|O} [{c|1}; {c|2}; …] + {b|O}"],
        code: "heads",
        shapes(data) {
          const { sources, embedding } = sizesOf(data);
          const [heads, d] = [data.scene.config.heads ?? 1, data.scene.config.head_size ?? 1];
          return { alpha: [heads, sources], V: [heads, sources, d], o: [embedding] };
        },
      },
    },
    {
      id: "head-off",
      title: { en: "Is one head needed?", zh: "某个头是必需的吗？" },
      text: {
        en: `The first head that the page shows is the one whose map looks most like an alignment. To test whether the model needs it, we set all its weights to zero. The grid of heads has a button for that.`,
        zh: `页面最先显示的，是小图最像对齐的那个头。要检验模型是否需要它，就把它的权重全部设为零。各个头的小图下面有一个按钮可以这样做。`,
      },
      slide: {
        en: `To test a head, set all its weights to zero.`,
        zh: `要检验一个头，就把它的权重全部设为零。`,
      },
      parts: CROSS_READING,
      facts: { without: (data) => written(withoutAligning(data)) },
      question: {
        ask: {
          en: "It wrote {unchanged} Does that change if we switch off the head that aligns best?",
          zh: "它写的是 {unchanged} 如果关闭对齐得最好的那个头，译文会变吗？",
        },
        options: (): Fact[] => [
          { en: "It changes", zh: "会变" },
          { en: "It stays the same", zh: "不变" },
        ],
        answer: (data) => Number(withoutAligning(data) === translationOf(data.unchanged)),
        explanation: {
          en: "It now writes {without} The other heads still read the source, so one map never shows all that is read.",
          zh: "现在它写的是 {without} 其他的头仍在读源句，所以一张图永远不能说明模型读到的全部内容。",
        },
        pose: () => ({}),
      },
    },
    {
      id: "self-attention",
      title: { en: "The source looks at itself", zh: "源句看自己" },
      text: {
        en: `The encoder has no cell that carries a state from token to token. It uses attention for that too. In [self-attention](self), the queries, the keys and the values all come from one sentence.
          In head {head} of layer {layer}, {token} gives the most weight to {favourite}: {most}. Point at any token to see where it looks.`,
        zh: `编码器里没有把状态从一个词元带到下一个的循环单元，这件事也由注意力来做。在[自注意力](self)中，查询、键和值都来自同一个句子。
          在第 {layer} 层的第 {head} 个头中，{token} 把最大的权重给了 {favourite}：{most}。指向任意词元，可以看到它关注哪里。`,
      },
      slide: {
        en: `In [self-attention](self), queries, keys and values come from one sentence. Here {token} gives {most} to {favourite}.`,
        zh: `在[自注意力](self)中，查询、键和值来自同一个句子。这里 {token} 把 {most} 给了 {favourite}。`,
      },
      parts: SELF_READING,
      pose({ scene }) {
        const { layer, head, source } = clearestReader(scene);
        return { head: { layer, head }, pin: { source } };
      },
      facts: {
        ...OPEN_HEAD,
        favourite: (data) => encoded(data.scene.sourceLabels[peak(readBy(data))]),
        most: (data) => share(Math.max(...readBy(data))),
      },
    },
    {
      id: "at-once",
      title: { en: "All positions at once", zh: "所有位置同时计算" },
      text: {
        en: `A recurrent cell must wait for the state before it, so it takes {tokens} steps to read this source. Here no position waits for another. The encoder takes {layers} steps, one for each layer, however long the source is.
          That suits a GPU, which does many things at once. The price is that every position scores every position: {pairs} scores in each head.`,
        zh: `循环单元必须等前一个状态，所以读完这个源句要 {tokens} 步。这里没有哪个位置需要等别的位置。不论源句多长，编码器都只用 {layers} 步，每层一步。
          这很适合能同时做很多事的 GPU。代价是每个位置都要给每个位置打分：每个头有 {pairs} 个得分。`,
      },
      slide: {
        en: `A recurrent cell takes {tokens} steps for this source. This encoder takes {layers}, one for each layer. Each head has {pairs} scores.`,
        zh: `循环单元读这个源句要 {tokens} 步。这个编码器只用 {layers} 步，每层一步。每个头有 {pairs} 个得分。`,
      },
      parts: SELF_READING,
      walk: ({ config, timeline }) =>
        Array.from({ length: config.layers }, (_, layer) => timeline.encodes(layer, 0, 0)),
      facts: {
        layers: ({ scene }) => scene.config.layers,
        pairs: ({ scene }) => scene.sourceLabels.length ** 2,
      },
    },
    {
      id: "positions",
      title: { en: "Telling it the order", zh: "告诉它顺序" },
      text: {
        en: `A weighted sum is the same in any order. With attention alone, “dog bites man” and “man bites dog” would look alike.
          So each position has a fixed vector {p|j} of sines and cosines, from fast waves to slow ones. This [positional encoding](position) is added to the embedding, which is first multiplied by the root of its size {D}. The sum {z|j} enters the first layer.`,
        zh: `加权和与顺序无关。只靠注意力，“狗咬人”和“人咬狗”就没有区别。
          所以每个位置都有一个固定的向量 {p|j}，由快慢不同的正弦和余弦组成。先把嵌入乘以其维数 {D} 的平方根，再加上这个[位置编码](position)，得到的和 {z|j} 进入第一层。`,
      },
      slide: {
        en: `Attention alone does not see order. So a [positional encoding](position) {p|j}, made of waves, is added to each embedding.`,
        zh: `注意力本身看不到顺序。所以要给每个嵌入加上由正弦波组成的[位置编码](position) {p|j}。`,
      },
      parts: SELF_READING,
      pose: () => ({ head: { layer: 0, head: 0 }, pin: { source: 1 }, open: "cell" }),
      formula: {
        symbols: ["{z|j} =", [{ root: "{D}" }, "× {E} [{x|j}] + {p|j}"]],
        code: "positions",
        shapes: ({ scene: { config } }) => ({
          E: [config.source_vocab, config.embedding],
          z: [config.embedding],
        }),
        numbers({ scene: { trace, config, sourceLabels }, j }) {
          const { input, position } = trace.encoding.columns?.[j] ?? {};
          const embedding = trace.encoding.tokens[j]?.embedding;
          return `${sourceLabels[j]}: ${first(input, 1, 3)} = √${config.embedding} ×\u00a0${first(embedding, 1, 4)} +\u00a0${first(position, 1, 3)}`;
        },
      },
    },
    {
      id: "moved",
      title: { en: "The same word, later", zh: "同一个词，排得更靠后" },
      text: {
        en: `A word can stand anywhere in a sentence. The first layer must know both which token it has, and where that token stands.`,
        zh: `一个词可以出现在句子的任何位置。第一层既要知道这是哪个词元，也要知道它在哪里。`,
      },
      slide: {
        en: `The first layer must know which token it has, and where.`,
        zh: `第一层要知道这是哪个词元，以及它在哪里。`,
      },
      parts: SELF_READING,
      facts: { opener: () => encoded(OPENER.trim()) },
      question: {
        ask: {
          en: "We put {opener} before the sentence. What changes for {firstToken}?",
          zh: "我们在句子前面加上 {opener}。{firstToken} 的什么会变？",
        },
        options: (): Fact[] => [
          { en: "Nothing", zh: "都不变" },
          { en: "Only its input z", zh: "只有输入 z" },
          { en: "Its embedding too", zh: "嵌入也会变" },
        ],
        answer: (data) => changesWhenMoved(data).filter(Boolean).length,
        explanation: {
          en: "An embedding depends only on the token. The token now stands later, so other waves are added to it.",
          zh: "嵌入只取决于词元本身。这个词元现在排得更靠后，所以加上的是另一组波。",
        },
        pose: () => ({ step: 0 }),
      },
    },
  ],
};
