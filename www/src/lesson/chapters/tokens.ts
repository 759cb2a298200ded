import type { Scene } from "../../trace/scene";
import { tokenLabel, UNK } from "../../trace/words";
import { best, decoded, encoded, first, second, WORD } from "../facts";
import { SOURCE } from "../parts";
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

const CUTTING = [...SOURCE, "text", "ids"] as const;

export const TOKENS: Chapter = {
  title: { en: "Tokens and embeddings", zh: "词元与嵌入" },
  params: { text: "Der Hund schläft.", model: "de-en-plain" },
  steps: [
    {
      id: "tokens",
      title: { en: "Text becomes numbers", zh: "把文字变成数字" },
      text: {
        en: `A network can work only with numbers. So the source is first cut into [tokens](token): words, pieces of words, and punctuation marks.
          Each token is looked up in a fixed list, the [vocabulary](vocabulary). The token {token} is number {id} of {sourceVocabulary}. That number is its id.
          Two tokens are added. <sos> marks the start of the sentence, and <eos> marks its end. This model also ignores capital letters.`,
        zh: `网络只能处理数字。所以先把源句切成[词元](token)：词、词的一段，或者标点。
          再到一张固定的[词表](vocabulary)里查找每个词元。词元 {token} 在 {sourceVocabulary} 项中排第 {id} 号，这就是它的编号。
          另外还会加上两个词元：<sos> 标记句首，<eos> 标记句尾。此模型不区分输入的大小写。`,
      },
      slide: {
        en: `The source is cut into [tokens](token): words, pieces of words, and marks. A token’s id is its place in a fixed list, the [vocabulary](vocabulary). <sos> and <eos> mark the start and the end.`,
        zh: `源句被切成[词元](token)：词、词的一段或标点。词元的编号是它在固定的[词表](vocabulary)中的位置。<sos> 和 <eos> 标记句首和句尾。`,
      },
      parts: CUTTING,
      pose: () => ({ pin: { source: 2 } }),
    },
    {
      id: "pieces",
      title: { en: "More words than tokens", zh: "词比词元多" },
      text: {
        en: `German can join words to make new ones, so there is no limit to its words. But the vocabulary has only {sourceVocabulary} entries.`,
        zh: `德语可以把词拼成新词，所以词的数量没有上限。而词表只有 {sourceVocabulary} 项。`,
      },
      slide: {
        en: `German can always make new words. The vocabulary has only {sourceVocabulary} entries.`,
        zh: `德语总能造出新词，而词表只有 {sourceVocabulary} 项。`,
      },
      parts: CUTTING,
      params: { text: "Das Kinderbuch liegt auf dem Küchentisch." },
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
        pose: () => ({ level: "idea", step: 0 }),
        answer: (data) => Math.min(3, pieces(data).length) - 1,
        explanation: {
          en: "It becomes {pieces}. A common word is one token, and a rare one is cut into pieces. A dot marks a piece that continues a word.",
          zh: "它变成了 {pieces}。常见词是一个词元，少见的词会被切成几段。圆点表示这一段接在前一段后面。",
        },
      },
    },
    {
      id: "unknown",
      title: { en: "Characters that are not in the list", zh: "词表里没有的字符" },
      text: {
        en: `The smallest pieces are single letters, so almost any word can be spelled. A character that is not in the vocabulary becomes <unk>, which means “unknown”. The network cannot tell which character it was.`,
        zh: `最小的词元是单个字母，所以几乎什么词都能拼出来。词表里没有的字符会变成 <unk>，意思是“未知”。网络无法知道它原来是什么。`,
      },
      slide: {
        en: `A character that is not in the vocabulary becomes <unk>, which means “unknown”.`,
        zh: `词表里没有的字符会变成 <unk>，意思是“未知”。`,
      },
      parts: CUTTING,
      params: { text: "Ich liebe ☃" },
      claim: {
        text: { en: "The network never sees this snowman.", zh: "网络根本看不到这个雪人。" },
        holds: ({ scene }) => scene.trace.encoding.tokens.some(({ id }) => id === UNK),
      },
    },
    {
      id: "embedding",
      title: { en: "Each id picks a vector", zh: "每个编号对应一个向量" },
      text: {
        en: `An id says nothing about meaning. So each token also has a vector of {embedding} numbers, its [embedding](embedding). The embeddings are the rows of one matrix, {E}.
          Call the token at position {j} of the source {x|j}. Write it as a one-hot vector, which has a one at the token's id and zeros everywhere else.
          Multiply that vector by {E}. The zeros remove every row but one, and the row that is left is the embedding of {token}.`,
        zh: `编号本身不包含任何意义。所以每个词元还有一个含 {embedding} 个数的向量，即它的[嵌入](embedding)。所有嵌入是同一个矩阵 {E} 的各行。
          把源句第 {j} 个位置的词元记作 {x|j}，并把它写成独热向量：只在它的编号处为一，其余全为零。
          用这个向量乘 {E}。那些零去掉了其他各行，剩下的一行就是 {token} 的嵌入。`,
      },
      slide: {
        en: `A token’s [embedding](embedding) is its row of the matrix {E}. A one-hot vector, with a one at the token’s id and zeros elsewhere, picks that row.`,
        zh: `词元的[嵌入](embedding)是矩阵 {E} 中属于它的那一行。独热向量只在词元的编号处为一，正好取出这一行。`,
      },
      lookup: true,
      pose: () => ({ pin: { source: 2 } }),
      formula: {
        symbols: ["embed({x|j}) =", "onehot({x|j}) {E}"],
        code: "embedding",
        shapes: ({ scene: { config } }) => ({
          E: [config.source_vocab, config.embedding],
          embedded: [config.embedding],
        }),
        numbers({ scene, j }) {
          const token = scene.trace.encoding.tokens[j];
          return `embed(${scene.sourceLabels[j]}) = E[${token?.id}] = ${first(token?.embedding, 3)}`;
        },
      },
    },
    {
      id: "neighbours",
      title: { en: "Embeddings are learned", zh: "嵌入是学出来的" },
      text: {
        en: `The embeddings began as random numbers, and were learned with the rest of the model. English has a matrix of its own. In it, the rows nearest to {output} are {neighbours}.
          Tokens that are used in similar ways get similar rows, because that helps the model to translate. No dictionary was used.`,
        zh: `嵌入起初是随机数，是与模型的其余部分一起学出来的。英语有自己的矩阵，其中与 {output} 最接近的几行是 {neighbours}。
          用法相近的词元会得到相近的行，因为这有助于模型翻译。整个过程没有用到词典。`,
      },
      slide: {
        en: `Tokens that are used in similar ways learn similar rows. The nearest to {output} are {neighbours}.`,
        zh: `用法相近的词元会学到相近的行。与 {output} 最接近的是 {neighbours}。`,
      },
      params: { level: "idea" },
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
