import type { Scene } from "../../trace/scene";
import { tokenLabel, UNK } from "../../trace/words";
import { best, decoded, encoded, first, second, WORD } from "../facts";
import type { Chapter, StepData } from "../step";

/** The source's longest word, and the positions of the tokens that spell it. */
function longestWord({ trace }: Scene): { word: string; positions: number[] } {
  const { text } = trace.spec;
  const words = [...text.matchAll(WORD)];
  const found = words[best(words, ([word]) => [...word].length)];
  if (!found) return { word: "", positions: [] };
  // A token's span counts code points.
  const start = [...text.slice(0, found.index)].length;
  const end = start + [...found[0]].length;
  const positions = trace.encoding.tokens.flatMap(({ span }, j) =>
    span && span[0] < end && span[1] > start ? j : [],
  );
  return { word: found[0], positions };
}

function pieces({ scene }: StepData): string[] {
  return longestWord(scene).positions.map((j) => scene.sourceLabels[j] ?? "");
}

function neighbours({ ask, output }: StepData): string[] {
  const found = ask("token", { side: "decoder", id: output.node.token.id }).neighbours;
  return found.slice(0, 4).map(({ text }) => tokenLabel(text, true));
}

export const TOKENS: Chapter = {
  title: { en: "Tokens and embeddings", zh: "词元与嵌入" },
  params: { text: "Der Hund schläft." },
  steps: [
    {
      id: "tokens",
      title: { en: "Text becomes numbers", zh: "把文字变成数字" },
      text: {
        en: `First the source is cut into [tokens](token), and each is looked up in a fixed list, the [vocabulary](vocabulary). The token {token} is number {id} of {sourceVocabulary}. That number is its id.
          Two tokens are added: <sos> marks the start of the sentence, and <eos> its end. This model also ignores capital letters.`,
        zh: `首先把源句切成[词元](token)，再到一张固定的[词表](vocabulary)里查找。词元 {token} 在 {sourceVocabulary} 项中排第 {id} 号，这就是它的编号。
          另外还会加上两个词元：<sos> 标记句首，<eos> 标记句尾。此模型不区分输入的大小写。`,
      },
      lights: ["source"],
      pose: () => ({ pin: { source: 2 } }),
    },
    {
      id: "pieces",
      title: { en: "More words than tokens", zh: "词比词元多" },
      text: {
        en: "German joins words into new ones without end, and the vocabulary has only {sourceVocabulary} entries.",
        zh: "德语可以不断把词拼成新词，而词表只有 {sourceVocabulary} 项。",
      },
      params: { text: "Das Kinderbuch liegt auf dem Küchentisch." },
      lights: ["source"],
      pose: ({ scene }) => ({ pin: { source: longestWord(scene).positions[0] ?? 1 } }),
      facts: {
        word: ({ scene }) => encoded(longestWord(scene).word),
        pieces: (data) => encoded(pieces(data).join(" ")),
      },
      question: {
        ask: { en: "How many tokens will {word} become?", zh: "{word} 会被切成几个词元？" },
        options: (data) =>
          pieces(data).length === 0
            ? []
            : [
                { en: "One", zh: "一个" },
                { en: "Two", zh: "两个" },
                { en: "Three or more", zh: "三个或更多" },
              ],
        answer: (data) => Math.min(3, pieces(data).length) - 1,
        explanation: {
          en: "It becomes {pieces}. A common word is one token, and a rare one is cut into pieces. A dot marks a piece that continues a word.",
          zh: "它变成了 {pieces}。常见词是一个词元，少见的词会被切成几段。圆点表示这一段接在前一段后面。",
        },
      },
    },
    {
      id: "unknown",
      title: { en: "When no piece fits", zh: "哪一段都对不上时" },
      text: {
        en: "The smallest pieces are letters, so almost any word can be spelled. Any other character becomes <unk>, “unknown”, and is lost.",
        zh: "最小的词元是单个字母，所以几乎什么都能拼出来。词表里没有的字符会变成 <unk>（未知），原来是什么就无从得知了。",
      },
      params: { text: "Ich liebe ☃" },
      lights: ["source", "output"],
      claim: {
        text: { en: "The network never sees this snowman.", zh: "网络根本看不到这个雪人。" },
        holds: ({ scene }) => scene.trace.encoding.tokens.some(({ id }) => id === UNK),
      },
    },
    {
      id: "embedding",
      title: { en: "Each id picks a vector", zh: "每个编号对应一个向量" },
      text: {
        en: `An id is only a name. So each token also has a vector of {embedding} numbers, its [embedding](embedding). A coloured strip shows a vector: pink is positive, and green negative.
          The embeddings are the rows of a matrix {E}. Write token {x|j}, at position {j} of the source, as a one-hot vector: zeros, with a one at its id. Multiplying that by {E} picks out a row.`,
        zh: `编号只是个名字。所以每个词元还有一个含 {embedding} 个数的向量，即它的[嵌入](embedding)。色带表示向量：粉色为正，绿色为负。
          所有嵌入是矩阵 {E} 的各行。把源句第 {j} 个位置的词元 {x|j} 写成独热向量：只在它的编号处为一，其余全为零。用它乘 {E}，正好取出一行。`,
      },
      lights: ["source", "embedding"],
      pose: () => ({ pin: { source: 2 }, open: "token" }),
      formula: {
        symbols: "embed({x|j}) = onehot({x|j}) {E}",
        numbers({ scene, j }) {
          const token = scene.trace.encoding.tokens[j];
          return `embed(${scene.sourceLabels[j]}) = E[${token?.id}] = ${first(token?.embedding, 3)}`;
        },
      },
    },
    {
      id: "neighbours",
      title: { en: "Nobody chose these numbers", zh: "这些数不是人定的" },
      text: {
        en: `The embeddings began as random numbers, and were learned with the rest of the model. In the English matrix, the rows nearest to {output} are {neighbours}.
          Tokens that are used alike end up near each other, because that helps to translate. No dictionary was involved.`,
        zh: `嵌入起初是随机数，是与模型的其余部分一起学出来的。英语有自己的矩阵，其中与 {output} 最接近的几行是 {neighbours}。
          用法相近的词元最终会彼此靠近，因为这有助于翻译。整个过程没有用到词典。`,
      },
      lights: ["source", "embedding", "output"],
      pose: ({ scene }) => ({ pin: { output: second(scene) }, open: "token" }),
      facts: { neighbours: (data) => decoded(neighbours(data).join(", ")) },
      claim: {
        text: {
          en: "A word lies close to its own plural.",
          zh: "一个词与它的复数形式靠得很近。",
        },
        holds: (data) => neighbours(data).includes(`${data.scene.outputLabels[data.i]}s`),
      },
    },
  ],
};
