import { decimal } from "../../language/format";
import type { Outcome } from "../../protocol/engine";
import type { Scene } from "../../trace/scene";
import { best, chain, predictions, translationOf, written } from "../facts";
import type { Chapter, StepData } from "../step";

const WINDOW = "Mach bitte das Fenster zu.";

const ranking = ({ trace }: Scene): Outcome[] => trace.ranking ?? [];
const sumOf = (scene: Scene): number => ranking(scene)[0]?.sum ?? 0;
const greedy = ({ run }: StepData): Outcome | undefined => ranking(run({ beam: 1 }))[0];

/** The winner need not be the likeliest, since the ranking divides each sum by its length. */
function likeliest({ scene }: StepData): Outcome | undefined {
  return ranking(scene)[best(ranking(scene), ({ sum }) => sum)];
}

/** The same tokens are no likelier, however two runs round their sums. */
function beatsGreedy(data: StepData): boolean {
  const [found, rival] = [likeliest(data), greedy(data)];
  if (!found || !rival) return false;
  return String(found.ids) !== String(rival.ids) && found.sum > rival.sum;
}

export const SEARCH: Chapter = {
  title: { en: "Search", zh: "搜索" },
  params: { text: "Ich trinke gern Kaffee mit Milch.", view: "search", beam: 3 },
  steps: [
    {
      id: "greedy",
      title: { en: "Always the likeliest token", zh: "总选概率最高的词元" },
      text: {
        en: `So far the decoder took the likeliest token at every step, and never reconsidered. That is [greedy search](greedy). Here it gives {unchanged}
          To compare whole sentences, add up the logarithms of their probabilities. The sum is negative, and nearer to zero is likelier.`,
        zh: `到目前为止，解码器每一步都选概率最高的词元，从不反悔。这叫[贪心搜索](greedy)。这里它给出 {unchanged}
          要比较整个句子，就把各步概率的对数加起来。这个和是负数，越接近零，句子的概率越高。`,
      },
      params: { view: "network", beam: 1 },
      lights: ["source", "probability", "output", "loop"],
      formula: {
        symbols: "log {P}({y}) = Σ log {P}({y|i})",
        numbers: ({ scene }) =>
          `${decimal(sumOf(scene))} = ${chain(
            scene.outputs.map(({ node }) => decimal(node.token.log_p)),
            "+",
          )}`,
      },
      claim: {
        text: { en: "It has left out the drinking.", zh: "它漏掉了“喝”（drink）。" },
        holds: ({ scene, unchanged }) =>
          [scene, unchanged].every((each) => !/drink/.test(translationOf(each))),
      },
    },
    {
      id: "beam",
      title: { en: "Keep several in the running", zh: "同时保留几个候选" },
      text: {
        en: `[Beam search](beam) keeps the best {beam} unfinished sentences, or [hypotheses](hypothesis).
          At each step it tries every next token after each, and keeps the {beam} with the best sums.`,
        zh: `[束搜索](beam)同时保留最好的 {beam} 个未写完的句子，叫[候选](hypothesis)。
          每一步，它给每个候选试接所有词元，再留下总和最高的 {beam} 个。`,
      },
      facts: {
        greedy: (data) => written(greedy(data)?.text),
        greedySum: (data) => decimal(greedy(data)?.sum ?? 0, 3),
        likeliest: (data) => written(likeliest(data)?.text),
        sum: (data) => decimal(likeliest(data)?.sum ?? 0, 3),
      },
      question: {
        ask: {
          en: "Greedy search took the best token every time. Will the beam end with a likelier sentence?",
          zh: "贪心搜索每一步都选了最好的词元。束搜索最后能找到概率更高的句子吗？",
        },
        options: () => [
          { en: "Yes", zh: "能" },
          { en: "No", zh: "不能" },
        ],
        answer: (data) => (beatsGreedy(data) ? 0 : 1),
        explanation: {
          en: "The beam's likeliest is {likeliest} ({sum}). Greedy search found {greedy} ({greedySum}).",
          zh: "束搜索找到的句子中，概率最高的是 {likeliest}（{sum}）。贪心搜索找到的是 {greedy}（{greedySum}）。",
        },
      },
      claim: {
        text: {
          en: "A worse token early led to better ones later, and the drinking is back.",
          zh: "前面一个较差的词元引出了后面更好的词元，“喝”（drink）也回来了。",
        },
        holds: (data) => beatsGreedy(data) && /drink/.test(likeliest(data)?.text ?? ""),
      },
    },
    {
      id: "pruning",
      timeline: true,
      title: { en: "What is pruned is gone", zh: "剪掉的就回不来了" },
      text: {
        en: `Watch the tree grow. Orange hypotheses are in the beam. Grey ones were [pruned](pruning): their sums fell behind, and they are never tried again.
          One of them might have had the best ending. So beam search does not promise the likeliest sentence; it only looks harder.`,
        zh: `看这棵树怎样生长。橙色的候选在束中。灰色的已被[剪枝](pruning)：它们的总和落后了，以后不会再被考虑。
          其中某一个也许本来会有最好的结尾。所以束搜索并不保证找到概率最高的句子，它只是找得更仔细。`,
      },
      walk: predictions,
    },
    {
      id: "penalty",
      title: { en: "Short sentences have it easy", zh: "短句占便宜" },
      text: {
        en: `Each token lowers the sum, so sums favour short sentences. The final ranking therefore divides by the length, raised to a power {a}: the [length penalty](penalty).
          Drag the penalty to zero, and watch the ranking under the tree.`,
        zh: `每多一个词元，总和就低一点，所以只比总和对短句有利。因此最终排名要除以长度的 {a} 次方，这叫[长度惩罚](penalty)。
          把长度惩罚拖到零，看看树下方的排名怎样变化。`,
      },
      params: { text: WINDOW, beam: 5 },
      formula: {
        symbols: { en: "rank by log {P}({y}) / length^{a}", zh: "按 log {P}({y}) / 长度^{a} 排名" },
        numbers({ scene }) {
          const [winner] = ranking(scene);
          return `${decimal(winner?.sum ?? 0, 3)} / ${winner?.ids.length}^${scene.trace.spec.length_penalty} = ${decimal(winner?.score ?? 0, 3)}`;
        },
      },
      claim: {
        text: {
          en: "Here the order is not the same with the penalty and without.",
          zh: "在这里，有没有长度惩罚，排名并不相同。",
        },
        holds({ run }) {
          const [sums, means] = [0, 1].map((penalty) =>
            ranking(run({ penalty })).map(({ text }) => text),
          );
          return String(sums) !== String(means);
        },
      },
    },
    {
      id: "likeliest",
      title: { en: "Likeliest is not always best", zh: "概率最高未必最好" },
      text: {
        en: "Search can only find what the model believes. Where the model is wrong, a better search finds the wrong answer more surely.",
        zh: "搜索只能找到模型自己相信的东西。如果模型错了，搜索越好，就越稳妥地找到错误答案。",
      },
      params: { text: WINDOW, beam: 5 },
      claim: {
        text: {
          en: "The source says to close the window. That is in the ranking, but the winner is {translation}",
          zh: "源句说的是关窗（close）。正确译法就在排名里，胜出的却是开窗：{translation}",
        },
        holds: ({ scene }) =>
          /^Open/.test(translationOf(scene)) &&
          ranking(scene).some(({ text, sum }) => /^Close/.test(text) && sum < sumOf(scene)),
      },
    },
  ],
};
