import { cellAt } from "../../families/recurrent/cells";
import { decimal } from "../../language/format";
import type { CellRecord } from "../../protocol/engine";
import type { Scene } from "../../trace/scene";
import { encoded, first, sizesOf, WORD, wordsOf } from "../facts";
import { READING } from "../parts";
import type { Chapter, Step, StepData } from "../step";

const CELLS = [...READING, "embedding"] as const;
const STATES = [...CELLS, "annotation"] as const;

const forward = ({ sourceLabels, timeline }: Scene): number[] =>
  sourceLabels.map((_, j) => timeline.encodes(0, 0, j));

const at = (scene: Scene, direction: number, j: number): CellRecord | undefined =>
  scene.trace.encoding.cells.at(-1)?.[direction]?.[j];

const words = ({ params }: StepData): string[] => wordsOf(params.text);

/**
 * The first token's state in one direction, with the sentence's last word and without. One engine
 * makes both runs, so that they round alike.
 */
function firstStates({ params: { text }, run }: StepData, direction: number): Float32Array[] {
  const last = [...text.matchAll(WORD)].at(-1);
  const cut = last && text.slice(0, last.index) + text.slice(last.index + last[0].length);
  return [text, cut ?? text].flatMap((text) => at(run({ text }), direction, 1)?.state ?? []);
}

/** Whether the first token's state depends on the last word, beyond rounding. */
function depends(data: StepData, direction: number): boolean {
  const [whole, cut] = firstStates(data, direction);
  return whole?.some((value, unit) => Math.abs(value - (cut?.[unit] ?? 0)) > 1e-3) ?? false;
}

export const ENCODER: Chapter = {
  title: { en: "The encoder", zh: "编码器" },
  params: { text: "Der Hund schläft.", model: "de-en-plain" },
  steps: [
    {
      id: "reading",
      title: { en: "Reading with a memory", zh: "带着记忆去读" },
      text: {
        en: `Now the encoder's box is open. The encoder reads one token at a time. It keeps a [state](state), which is a vector that stands for all that it has read so far. At {token} that is {read}.
          Each small box is the same function, the [cell](cell). It takes a token's embedding and the last state, and gives a new state. A network that reads its own last result in this way is called recurrent.
          The picture draws the cell once for each token. This is called unrolling. Press Next to read on.`,
        zh: `现在编码器的方框打开了。编码器每次读一个词元。它保存着一个[状态](state)：用一个向量代表到目前为止读过的全部内容。读到 {token} 时，一共是 {read}。
          每个小方框都是同一个函数，叫[循环单元](cell)。它取得一个词元的嵌入和上一个状态，给出新状态。像这样读入自己上一个结果的网络，叫循环神经网络。
          图中每读一个词元就把循环单元画一次，这叫“展开”。点击“继续”往下读。`,
      },
      slide: {
        en: `The [state](state) is a vector that stands for all that has been read. One function, the [cell](cell), makes the next state from the last state and a token’s embedding.`,
        zh: `[状态](state)是代表已读内容的向量。同一个函数，即[循环单元](cell)，用上一个状态和词元的嵌入算出下一个状态。`,
      },
      parts: CELLS,
      walk: forward,
      facts: { read: ({ j }) => ({ count: j + 1, phrase: "{count} {count|token|tokens}" }) },
    },
    {
      id: "state",
      title: { en: "The same, as a formula", zh: "写成公式" },
      text: {
        en: `The state after token {j} is called {h|j}. Before the first token, the state is all zeros. Here is the step that reads {token}.
          {h|j} has {hidden} numbers, and each of them is called a [unit](unit). The squares show the first few.
          The state has the same size for a short sentence and a long one. So the encoder can read a sentence of any length.`,
        zh: `读完第 {j} 个词元后的状态记作 {h|j}。在第一个词元之前，状态全是零。这里是读入 {token} 的那一步。
          {h|j} 有 {hidden} 个数，每一个叫作一[维](unit)。色块显示的是前几个。
          无论句子长短，状态的大小都不变，所以编码器能读任意长度的句子。`,
      },
      slide: {
        en: `{h|j} is the state after token {j}. Each of its {hidden} numbers is a [unit](unit). Its size does not depend on the sentence.`,
        zh: `{h|j} 是读完第 {j} 个词元后的状态。它的 {hidden} 个数，每个叫一[维](unit)。它的大小与句子无关。`,
      },
      parts: STATES,
      pose: ({ scene }) => ({ step: scene.timeline.encodes(0, 0, 2) }),
      formula: {
        symbols: ["{h|j} =", "Cell(embed({x|j}), {h|j−1})"],
        numbers({ scene, j }) {
          const cell = cellAt(scene, { source: j }, scene.config.layers - 1, 0);
          const embedding = scene.trace.encoding.tokens[j]?.embedding;
          return `${first(cell?.record.state)} = Cell(${first(embedding)}, ${first(cell?.previous.state)})`;
        },
        code: "reading",
        shapes(data) {
          const { sources, embedding, hidden } = sizesOf(data);
          return { embeddings: [sources, embedding], h: [sources, hidden] };
        },
      },
    },
    {
      id: "gates",
      title: { en: "Inside a cell", zh: "循环单元的内部" },
      text: {
        en: `This cell is an LSTM. Beside its state it carries a second vector as a memory, the [cell state](cell-state).
          A [gate](gate) is a number from zero to one for each unit. The forget gate {f} says how much of the old memory to keep. The input gate {i} says how much of a new value {g} to add. The output gate {o} says how much of the memory goes into the state.
          The cell computes all of these from the embedding and the last state. When {f} is near one, a unit can keep its value over many tokens. Click a unit in the panel to see its sums.`,
        zh: `这个循环单元是 LSTM。除状态之外，它还携带第二个向量作为记忆，叫[细胞状态](cell-state)。
          [门](gate)是每一维各有一个的、介于零和一之间的数。遗忘门 {f} 决定保留多少旧记忆，输入门 {i} 决定加入多少新值 {g}，输出门 {o} 决定有多少记忆进入状态。
          这些都由嵌入和上一个状态算出。当 {f} 接近一时，这一维的值就能跨过许多词元保留下来。点击面板中的任意一维，可以看到它的算式。`,
      },
      slide: {
        en: `An LSTM cell has a memory, its [cell state](cell-state). A [gate](gate) is a number from zero to one: {f} keeps old memory, and {i} adds a new value {g}.`,
        zh: `LSTM 有一份记忆，叫[细胞状态](cell-state)。[门](gate)是零到一之间的数：{f} 保留旧记忆，{i} 加入新值 {g}。`,
      },
      parts: READING,
      pose: ({ scene }) => ({
        step: scene.timeline.encodes(0, 0, 2),
        pin: { source: 2 },
        open: "cell",
      }),
      formula: {
        symbols: [
          [{ en: "new memory", zh: "新记忆" }, "="],
          ["{f} ×", { en: "old memory", zh: "旧记忆" }],
          "+ {i} × {g}",
        ],
        numbers({ scene, j, params }) {
          const cell = cellAt(scene, { source: j }, params.layer, 0);
          const unit = Math.min(params.unit, scene.config.hidden - 1);
          const [now, last, input, forget, candidate] = [
            cell?.record.cell_state,
            cell?.previous.cell_state,
            ...(cell?.record.gates ?? []),
          ].map((values) => decimal(values?.[unit] ?? 0, 3));
          return `${now} = ${forget} × ${last} + ${input} × ${candidate}`;
        },
        code: "gates",
        shapes(data) {
          const { embedding, hidden } = sizesOf(data);
          const [W, U] = [
            [4 * hidden, embedding],
            [4 * hidden, hidden],
          ];
          return { W, U, embedded: [embedding], memory: [hidden], h: [hidden] };
        },
      },
    },
    {
      id: "future",
      title: { en: "What does a state know?", zh: "一个状态知道些什么？" },
      text: {
        en: `The encoder has now read the whole source from left to right. It has made one state for each token.`,
        zh: `编码器已经从左到右读完了整个源句，为每个词元算出了一个状态。`,
      },
      slide: {
        en: `The encoder has read from left to right, and has a state for each token.`,
        zh: `编码器从左到右读完了源句，每个词元都有一个状态。`,
      },
      parts: STATES,
      pose: ({ scene }) => ({ step: forward(scene).at(-1) ?? 0, pin: { source: 1 } }),
      facts: {
        last: (data) => encoded(words(data).at(-1)),
        whole: (data) => first(firstStates(data, 0)[0]),
        cut: (data) => first(firstStates(data, 0)[1]),
      },
      question: {
        ask: {
          en: "If we cut off {last}, does the state at {firstToken} change?",
          zh: "如果去掉 {last}，{firstToken} 处的状态会变吗？",
        },
        options: (data) =>
          words(data).length < 2
            ? []
            : [
                { en: "It changes", zh: "会变" },
                { en: "It stays the same", zh: "不会变" },
              ],
        answer: (data) => (depends(data, 0) ? 0 : 1),
        explanation: {
          en: "It is {whole} with that word, and {cut} without. When the encoder reads from left to right, a state depends only on the tokens up to its own.",
          zh: "有这个词时是 {whole}，没有时是 {cut}。从左往右读时，一个状态只取决于它自己和它之前的词元。",
        },
        pose: ({ scene }) => ({ step: forward(scene).at(-1) ?? 0, pin: { source: 1 } }),
      },
    },
    {
      id: "layers",
      title: { en: "Stacking layers", zh: "多层堆叠" },
      text: {
        en: `Each box so far held two [layers](layer), and here they are drawn apart. The lower cell reads the embeddings. The upper cell reads the lower cell's states.
          Each layer carries its own state from token to token. {h|j} is the state of the top layer.`,
        zh: `前面的每个方框里其实有两[层](layer)，这里把它们分开画。下层的循环单元读嵌入，上层的循环单元读下层的状态。
          每一层都把自己的状态从一个词元带到下一个。{h|j} 是顶层的状态。`,
      },
      slide: {
        en: `Each box held two [layers](layer) of cells. The upper layer reads the lower layer’s states, and gives {h|j}.`,
        zh: `每个方框里有两[层](layer)循环单元。上层读下层的状态，给出 {h|j}。`,
      },
      parts: [...STATES, "layers"],
      pose: ({ scene }) => ({ step: scene.timeline.handover - 1 }),
    },
  ],
};

/** The chapter on attention starts with this, since its model is the first to read both ways. */
export const DIRECTIONS: Step = {
  id: "directions",
  title: { en: "Reading both ways", zh: "双向阅读" },
  text: {
    en: `From here on we use the model with attention. Its encoder is a little different too.
          A word's meaning can depend on the words after it. So a second cell reads from right to left, and {h|j} is the two states side by side. Such an encoder is [bidirectional](bidirectional).`,
    zh: `从这里开始，我们使用带注意力的模型。它的编码器也略有不同。
          一个词的意思可能取决于它后面的词。所以再用一个循环单元从右往左读，把两个状态拼在一起作为 {h|j}。这样的编码器是[双向](bidirectional)的。`,
  },
  slide: {
    en: `This model’s encoder is [bidirectional](bidirectional): a second cell reads from right to left. {h|j} is both states side by side.`,
    zh: `这个模型的编码器是[双向](bidirectional)的：第二个循环单元从右往左读。{h|j} 是两个状态拼在一起。`,
  },
  aside: {
    en: `This model has one layer, and its cell is a GRU. A GRU has two gates, and no cell state.`,
    zh: `这个模型只有一层，循环单元是 GRU。GRU 有两个门，没有细胞状态。`,
  },
  parts: STATES,
  pose: ({ scene }) => ({ step: scene.timeline.encodes(0, 1, 0), pin: { source: 1 } }),
  formula: {
    symbols: [
      [
        "{h|j} = [",
        { en: "forward", zh: "正向状态" },
        ";",
        { en: "backward", zh: "反向状态" },
        "]",
      ],
    ],
    code: "directions",
    shapes(data) {
      const { sources, embedding, hidden } = sizesOf(data);
      return {
        embeddings: [sources, embedding],
        forward: [sources, hidden],
        backward: [sources, hidden],
      };
    },
    numbers: ({ scene, j }) =>
      `[${first(at(scene, 0, j)?.state)}; ${first(at(scene, 1, j)?.state)}]`,
  },
  claim: {
    text: {
      en: "The backward half at {firstToken} does change when the last word is removed.",
      zh: "去掉最后一个词时，{firstToken} 处反向的那一半确实会变。",
    },
    holds: (data) => depends(data, 1),
  },
};
