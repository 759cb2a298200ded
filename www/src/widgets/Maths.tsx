// A formula in MathML, in the diagram's colours.
//
// The lesson needs only fractions, sums and indices, so it does without a typesetting library.

import type { ComponentChildren, JSX } from "preact";
import type { LessonText } from "../language/phrases";
import type { Wording } from "../language/wording";
import { useWording } from "../state/context";
import { HUES } from "./Formula";

/** In a string, `{h|j}` is h with the index j and `{W}` a plain symbol, as in `Formula`. */
export type Maths =
  | string
  | { phrase: LessonText }
  | Maths[]
  | { fraction: [Maths, Maths] }
  | { power: [Maths, Maths] }
  | { root: Maths }
  | { sumOver: string };

const TOKENS = /\{.*?\}|\p{L}+|\d+|\S/gu;

function token(text: string, inIndex = false): JSX.Element {
  if (/^\d/.test(text)) return <mn>{text}</mn>;
  if (/^\p{L}{2}/u.test(text)) return <mi class="word">{text}</mi>;
  if (/^\p{L}/u.test(text)) return <mi>{text}</mi>;
  if (text === "|")
    return (
      <mo lspace="0.2em" rspace="0.2em" stretchy={false}>
        |
      </mo>
    );
  if (!text.startsWith("{")) {
    // A sign at the edge of a piece still stands between two things.
    const space = inIndex ? "0" : /[=+×]/.test(text) ? "0.22em" : undefined;
    return (
      <mo stretchy={false} lspace={space} rspace={space}>
        {text}
      </mo>
    );
  }
  const [letter = "", index] = text.slice(1, -1).split("|");
  const base = <mi>{letter}</mi>;
  return (
    <mrow class={HUES[letter]} data-symbol={letter}>
      {index ? (
        <msub>
          {base}
          <mrow>{index.match(/\d+|./gu)?.map((each) => token(each, true))}</mrow>
        </msub>
      ) : (
        base
      )}
    </mrow>
  );
}

function set(t: Wording, maths: Maths): ComponentChildren {
  const row = (part: Maths): JSX.Element => <mrow>{set(t, part)}</mrow>;
  if (typeof maths === "string") return maths.match(TOKENS)?.map((each) => token(each));
  if (Array.isArray(maths)) return maths.map((part) => set(t, part));
  if ("fraction" in maths) return <mfrac>{maths.fraction.map(row)}</mfrac>;
  if ("power" in maths) return <msup>{maths.power.map(row)}</msup>;
  // A radical sign is drawn only with a mathematical font, which many devices lack.
  if ("root" in maths)
    return [
      token("√"),
      <mrow key="root" class="radicand">
        {set(t, maths.root)}
      </mrow>,
    ];
  if ("sumOver" in maths)
    return (
      <munder>
        <mo class="sum" largeop={false} movablelimits={false}>
          Σ
        </mo>
        <mi>{maths.sumOver}</mi>
      </munder>
    );
  return <mtext>{t(maths.phrase)}</mtext>;
}

/** A line may break between two pieces, and nowhere else. */
export function DisplayedMaths({ pieces }: { pieces: Maths[] }): JSX.Element {
  const t = useWording();
  return (
    <div class="maths">
      {pieces.map((piece, index) => (
        <math key={index} displaystyle>
          {set(t, piece)}
        </math>
      ))}
    </div>
  );
}
