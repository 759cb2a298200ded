import type { JSX } from "preact";
import { DEFAULT_MODEL } from "../../address/params";
import { shipped } from "../../engine/catalogue";
import { EXAMPLES } from "../../examples/bank";
import { useStore, useTranslation, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { Popup } from "../../widgets/Popup";

/** tests/examples.rs holds the hints to these models. */
const HINTED: Record<string, string> = {
  de: "de-en-attention",
  en: "en-de-attention",
  zh: "zh-en-attention",
};

export function Examples({ language }: { language: string }): JSX.Element {
  const t = useWording();
  const { navigate, param } = useStore();
  const { forNewRun } = useTranslation();
  const examples = EXAMPLES.filter((example) => example.language === language);
  // Compare's three models offer German examples, whichever model was chosen before.
  const foreign = shipped(param.model.value)?.card.languages[0] !== language;
  const reader = foreign && { model: DEFAULT_MODEL };
  const topics = [...new Set(examples.map((example) => example.topic))];
  return (
    <Popup
      class="examples"
      title={t("Example sentences")}
      button={
        <>
          {t("Examples")} <Icon name="down" />
        </>
      }
    >
      {(close) => (
        <>
          {topics.map((topic) => (
            <section key={topic}>
              <h2>{t(topic)}</h2>
              <ul class="choices">
                {examples
                  .filter((example) => example.topic === topic)
                  .map(({ text, meaning, note }) => (
                    <li key={text}>
                      <button
                        type="button"
                        onClick={() => {
                          navigate(forNewRun({ text, ...reader }));
                          close();
                        }}
                      >
                        <b lang={language}>{text}</b>
                        <span class="note" lang={language === "en" ? "de" : "en"}>
                          {meaning}
                        </span>
                        {note && <span class="hint">{t.said(note)}</span>}
                      </button>
                    </li>
                  ))}
              </ul>
            </section>
          ))}
          <p class="note">
            {t("The hints describe {model}. Meanings and glosses are model-written.", {
              model: HINTED[language],
            })}
          </p>
        </>
      )}
    </Popup>
  );
}
