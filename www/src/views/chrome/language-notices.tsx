// What the page says about a text in another language than the model reads.

import type { ComponentChildren, JSX } from "preact";
import { modelFor, SHIPPED, shipped } from "../../engine/catalogue";
import { languageName } from "../../language/format";
import type { Wording } from "../../language/wording";
import type { LiveTrace } from "../../trace/trace";
import { HAN, lettersOf } from "../../trace/words";

type Choose = (model: string) => void;

const sourceOf = (model: string): string | undefined => shipped(model)?.card.languages[0];

function offer(t: Wording, model: string, choose: Choose): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => choose(model)}>
      {t("Use the {language} model", { language: languageName(t, sourceOf(model) ?? "") })}
    </button>
  );
}

/** The page went from one model to another by itself. */
export function aboutSwitch(t: Wording, from: string, to: string, choose: Choose): JSX.Element {
  return (
    <>
      {t("You typed {language}, so the page changed to the model that reads it.", {
        language: languageName(t, sourceOf(to) ?? ""),
      })}{" "}
      {offer(t, from, choose)}
    </>
  );
}

function isInScriptOf(language: string, text: string): boolean {
  const letters = lettersOf(text).filter((letter) => /\p{L}/u.test(letter));
  if (language === "zh") return letters.length === 0 || HAN.test(text);
  return 2 * letters.filter((letter) => /\p{Script=Latin}/u.test(letter)).length >= letters.length;
}

/** `found` is the text's language, where that is known to be another. */
export function aboutLanguage(
  t: Wording,
  { model, spec: { text } }: LiveTrace,
  found: string | null,
  choose: Choose,
): ComponentChildren {
  const expected = sourceOf(model);
  if (!expected || (!found && isInScriptOf(expected, text))) return null;
  const language = languageName(t, expected);
  const better = modelFor(found ?? (expected !== "zh" && HAN.test(text) ? "zh" : ""));
  if (found && !better) {
    const read = new Set(SHIPPED.map(({ card }) => languageName(t, card.languages[0])));
    return t(
      "This looks like {found}, and no model here reads it, so the output means nothing. The models read: {languages}.",
      { found: languageName(t, found), languages: t.listed([...read]) },
    );
  }
  return (
    <>
      {found
        ? t(
            "This looks like {found}, but the model reads {language}, so the output means nothing.",
            {
              found: languageName(t, found),
              language,
            },
          )
        : t(
            "This model reads {language}, and the text is in another script, so the output means nothing.",
            { language },
          )}{" "}
      {better && offer(t, better.name, choose)}
    </>
  );
}
