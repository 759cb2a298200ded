import { cellAt } from "../../families/recurrent/cells";
import { decimal } from "../../language/format";
import type { CellRecord } from "../../protocol/engine";
import type { Scene } from "../../trace/scene";
import { encoded, first, WORD, wordsOf } from "../facts";
import type { Chapter, StepData } from "../step";

const LIGHTS = ["source", "embedding", "encoder", "annotation"] as const;

const forward = ({ sourceLabels, timeline }: Scene): number[] =>
  sourceLabels.map((_, j) => timeline.encodes(0, 0, j));

const at = (scene: Scene, direction: number, j: number): CellRecord | undefined =>
  scene.trace.encoding.cells[0]?.[direction]?.[j];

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
  params: { text: "Der Hund schläft.", model: "de-en-fixed" },
  steps: [
    {
      id: "reading",
      timeline: true,
      title: { en: "Reading with a memory", zh: "带着记忆去读" },
      text: {
        en: `The encoder reads one token at a time. It keeps a [state](state): {hidden} numbers that stand for all it has read so far. At {token} that is {read}.
          Each box is the same function, the [cell](cell). It takes an embedding from below and the last state from the left, and gives a new state. Feeding a result back in is what makes a network recurrent.
          We look at a simpler model for now. Press Next to read on.`,
        zh: `编码器每次读一个词元。它保存着一个[状态](state)：用 {hidden} 个数代表到目前为止读过的全部内容。读到 {token} 时，一共是 {read}。
          每个方框都是同一个函数，叫[循环单元](cell)。它从下方取得嵌入，从左边取得上一个状态，给出新状态。把结果再送回输入，这就是“循环”神经网络。
          我们暂时换用一个更简单的模型。点击“继续”往下读。`,
      },
      lights: [...LIGHTS],
      walk: forward,
      facts: { read: ({ j }) => ({ count: j + 1, phrase: "{count} {count|token|tokens}" }) },
    },
    {
      id: "state",
      timeline: true,
      title: { en: "The same, as a formula", zh: "写成公式" },
      text: {
        en: `The state after token {j} is called {h|j}. The first state starts from zeros, and each later one from the one before. Here is the step that reads {token}.
          Each of a state's {hidden} numbers is a [unit](unit). The state is the same size however long the sentence is, so the encoder takes any length.`,
        zh: `读完第 {j} 个词元后的状态记作 {h|j}。第一个状态从全零算起，之后每个都由前一个算出。这里是读入 {token} 的那一步。
          状态的 {hidden} 个数，每一个叫作一[维](unit)。无论句子多长，状态的大小都不变，所以编码器能处理任意长度。`,
      },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({ step: scene.timeline.encodes(0, 0, 2) }),
      formula: {
        symbols: "{h|j} = Cell(embed({x|j}), {h|j−1})",
        numbers({ scene, j }) {
          const cell = cellAt(scene, { source: j }, 0, 0);
          return `${first(cell?.record.state)} = Cell(${first(cell?.inputs[0]?.values)}, ${first(cell?.previous.state)})`;
        },
      },
    },
    {
      id: "gates",
      timeline: true,
      title: { en: "Inside a cell", zh: "循环单元的内部" },
      text: {
        en: `This cell is a GRU. It proposes a candidate {n} for each unit. Its update [gate](gate) {z}, from zero to one, says how much of the old value to keep.
          Both come from the embedding and the last state: a matrix product, squashed into range. A second gate, the reset, says how much the candidate may use the last state.
          With {z} near one, a unit carries its value across many tokens. Click any unit in the panel to see its own sums.`,
        zh: `这个循环单元是 GRU。它为每一维提出一个候选值 {n}，再由一个介于零和一之间的更新[门](gate) {z} 决定保留多少旧值。
          两者都由嵌入和上一个状态算出：先做矩阵乘法，再压缩到固定范围。另一个门叫重置门，决定候选值可以参考多少上一个状态。
          当 {z} 接近一时，这一维的值就能跨过许多词元保留下来。点击面板中的任意一维，可以看到它的算式。`,
      },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({
        step: scene.timeline.encodes(0, 0, 2),
        pin: { source: 2 },
        open: "cell",
      }),
      formula: {
        symbols: {
          en: "new {h} = (1 − {z}) × {n} + {z} × old {h}",
          zh: "新的 {h} = (1 − {z}) × {n} + {z} × 旧的 {h}",
        },
        numbers({ scene, j, params }) {
          const cell = cellAt(scene, { source: j }, 0, params.direction);
          const unit = Math.min(params.unit, scene.config.hidden - 1);
          const [now, z, n, last] = [
            cell?.record.state,
            cell?.record.gates[1],
            cell?.record.gates[2],
            cell?.previous.state,
          ].map((values) => decimal(values?.[unit] ?? 0, 3));
          return `${now} = (1 − ${z}) × ${n} + ${z} × ${last}`;
        },
      },
    },
    {
      id: "future",
      title: { en: "What does a state know?", zh: "一个状态知道些什么？" },
      text: {
        en: "The encoder has now read the whole source from left to right, and has left a state at each token.",
        zh: "编码器已经从左到右读完了整个源句，并在每个词元处留下一个状态。",
      },
      lights: [...LIGHTS],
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
          en: "It is {whole} with that word, and {cut} without. Read this way, a state knows only what came before it.",
          zh: "有这个词时是 {whole}，没有时是 {cut}。按这个方向读，状态只知道它之前的内容。",
        },
        pose: ({ scene }) => ({ step: forward(scene).at(-1) ?? 0, pin: { source: 1 } }),
      },
    },
    {
      id: "directions",
      timeline: true,
      title: { en: "Reading both ways", zh: "双向阅读" },
      text: {
        en: "A word's meaning can depend on what follows it. So a second cell reads from right to left, and {h|j} is both states side by side. Such an encoder is [bidirectional](bidirectional).",
        zh: "一个词的意思可能取决于它后面的内容。所以再用一个循环单元从右往左读，把两个状态拼在一起作为 {h|j}。这样的编码器是[双向](bidirectional)的。",
      },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({ step: scene.timeline.encodes(0, 1, 1) }),
      formula: {
        symbols: { en: "{h|j} = [forward; backward]", zh: "{h|j} = [正向状态; 反向状态]" },
        numbers: ({ scene, j }) =>
          `[${first(at(scene, 0, j)?.state)}; ${first(at(scene, 1, j)?.state)}]`,
      },
      claim: {
        text: {
          en: "The backward half at {firstToken} does change when the last word goes.",
          zh: "去掉最后一个词时，{firstToken} 处反向的那一半确实会变。",
        },
        holds: (data) => depends(data, 1),
      },
    },
    {
      id: "layers",
      timeline: true,
      title: { en: "Stacking layers", zh: "多层堆叠" },
      text: {
        en: `This other model reads one way, in two [layers](layer): the upper cell reads the lower one's states. The strips above them show the top layer.
          Its cell is an LSTM. Beside its state, an LSTM carries a second vector, the [cell state](cell-state), which its gates erase, write and read.`,
        zh: `另一个模型只朝一个方向读，但有两[层](layer)：上层的循环单元读下层的状态。它们上方的色带显示的是顶层。
          它的循环单元是 LSTM。除状态之外，LSTM 还携带第二个向量，叫[细胞状态](cell-state)，由各个门负责擦除、写入和读取。`,
      },
      params: { model: "de-en-plain" },
      lights: [...LIGHTS],
      pose: ({ scene }) => ({ step: scene.timeline.handover - 1 }),
    },
  ],
};
