import { decimal } from "../../language/format";
import type { Outcome } from "../../protocol/engine";
import type { Scene } from "../../trace/scene";
import { best, chain, predictions, translationOf, written } from "../facts";
import { ALIGNING } from "../parts";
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
        en: `So far the decoder has taken the likeliest token at every step, and has never gone back. That is [greedy search](greedy). Here it gives {unchanged}
          To compare whole sentences, we add the logarithms of their tokens' probabilities. The sum is negative. A sum that is nearer to zero means a likelier sentence.`,
        zh: `到目前为止，解码器每一步都选概率最高的词元，从不回头。这叫[贪心搜索](greedy)。这里它给出 {unchanged}
          要比较整个句子，就把各个词元概率的对数加起来。这个和是负数，越接近零，句子的概率越高。`,
      },
      slide: {
        en: `[Greedy search](greedy) takes the likeliest token at every step. A sentence is likelier if its sum of log {P} is nearer to zero.`,
        zh: `[贪心搜索](greedy)每一步都选概率最高的词元。log {P} 的总和越接近零，句子的概率越高。`,
      },
      parts: [...ALIGNING, "probability"],
      params: { view: "network", beam: 1 },
      formula: {
        symbols: ["log {P}({y} | {x}) =", [{ sumOver: "i" }, "log {P}({y|i} | {y|<i}, {x})"]],
        code: "greedy",
        shapes: ({ scene }) => ({ p: [scene.outputs.length] }),
        numbers: ({ scene }) =>
          `${decimal(sumOf(scene))} = ${chain(
            scene.outputs.map(({ node }) => decimal(node.token.log_p)),
            "+",
          )}`,
      },
      claim: {
        text: {
          en: "The source has “trinke”, which means “drink”. That word is missing from the output.",
          zh: "源句里有 trinke（喝），输出却漏掉了 drink。",
        },
        holds: ({ scene, unchanged }) =>
          [scene, unchanged].every((each) => !/drink/.test(translationOf(each))),
      },
    },
    {
      id: "beam",
      title: { en: "Keep several sentences", zh: "同时保留几个句子" },
      text: {
        en: `[Beam search](beam) keeps the best {beam} unfinished sentences. They are called [hypotheses](hypothesis).
          At each step it tries every token after each hypothesis. A new sum is the parent's sum plus log {P} of the new token. The {beam} best sums are kept.`,
        zh: `[束搜索](beam)同时保留最好的 {beam} 个未写完的句子，叫[候选](hypothesis)。
          每一步，它给每个候选试接所有词元。新的总和等于父节点的总和加上新词元的 log {P}。总和最高的 {beam} 个会被留下。`,
      },
      slide: {
        en: `[Beam search](beam) keeps the {beam} best unfinished sentences, or [hypotheses](hypothesis).`,
        zh: `[束搜索](beam)保留最好的 {beam} 个未写完的句子，叫[候选](hypothesis)。`,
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
        pose: ({ scene }) => ({ step: predictions(scene).slice(0, -1).slice(0, 4).at(-1) ?? 0 }),
        answer: (data) => (beatsGreedy(data) ? 0 : 1),
        explanation: {
          en: "The beam's likeliest is {likeliest} ({sum}). Greedy search found {greedy} ({greedySum}).",
          zh: "束搜索找到的句子中，概率最高的是 {likeliest}（{sum}）。贪心搜索找到的是 {greedy}（{greedySum}）。",
        },
      },
      claim: {
        text: {
          en: "A less likely token early on led to likelier tokens later. This sentence has the missing word, “drink”.",
          zh: "前面一个较差的词元引出了后面更好的词元，“喝”（drink）也回来了。",
        },
        holds: (data) => beatsGreedy(data) && /drink/.test(likeliest(data)?.text ?? ""),
      },
    },
    {
      id: "pruning",
      title: { en: "Hypotheses that are dropped", zh: "被丢弃的候选" },
      text: {
        en: `Press Next to see the tree grow. The orange hypotheses are kept. The grey ones had lower sums, and were [pruned](pruning): they are never tried again.
          A pruned hypothesis might have led to the best sentence. So beam search does not always find the likeliest sentence.`,
        zh: `点击“继续”，看这棵树怎样生长。橙色的候选被保留。灰色的总和较低，已被[剪枝](pruning)：以后不会再被考虑。
          被剪掉的候选也许本来能得到最好的句子。所以束搜索并不总能找到概率最高的句子。`,
      },
      slide: {
        en: `A hypothesis with a lower sum is [pruned](pruning): it is never tried again. So the likeliest sentence can be missed.`,
        zh: `总和较低的候选被[剪枝](pruning)，不再被考虑。所以概率最高的句子可能被错过。`,
      },
      walk: predictions,
    },
    {
      id: "penalty",
      title: { en: "Short sentences have higher sums", zh: "短句的总和更高" },
      text: {
        en: `Each token lowers the sum, so short sentences tend to win. To correct this, the final ranking divides each sum by the length, raised to a power {a}. This power is the [length penalty](penalty).
          Drag the penalty to zero, and watch the ranking.`,
        zh: `每多一个词元，总和就低一点，所以短句容易胜出。为了纠正这一点，最终排名把总和除以长度的 {a} 次方。这个指数叫[长度惩罚](penalty)。
          把长度惩罚拖到零，看看排名怎样变化。`,
      },
      slide: {
        en: `Each token lowers the sum, so we divide by the length. Its power {a} is the [length penalty](penalty).`,
        zh: `每个词元都会降低总和。所以排名时要除以长度的 {a} 次方，{a} 叫[长度惩罚](penalty)。`,
      },
      params: { text: WINDOW, beam: 5 },
      formula: {
        symbols: [
          [
            { en: "rank by", zh: "排名依据" },
            { fraction: ["log {P}({y} | {x})", { power: [{ en: "length", zh: "长度" }, "{a}"] }] },
          ],
        ],
        code: "penalty",
        shapes: ({ scene }) => ({
          sums: [ranking(scene).length],
          lengths: [ranking(scene).length],
        }),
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
        en: `A search finds the sentences to which the model gives a high probability. If the model gives its highest probability to a wrong sentence, a better search cannot correct that.`,
        zh: `搜索找到的是模型给出高概率的句子。如果模型把最高的概率给了错误的句子，再好的搜索也无法纠正。`,
      },
      slide: {
        en: `If the model prefers a wrong sentence, a better search cannot correct that.`,
        zh: `如果模型偏向错误的句子，再好的搜索也无法纠正。`,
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
