import type { JSX } from "preact";
import { DEFAULT_MODEL } from "../../address/params";
import { shipped } from "../../engine/catalogue";
import { offerFor } from "../../examples/bank";
import { useStore, useTranslation, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { Popup } from "../../widgets/Popup";

/** The examples that a shipped model reads. */
export function Examples({ model }: { model: string }): JSX.Element | null {
  const t = useWording();
  const { navigate, param } = useStore();
  const { forNewRun } = useTranslation();
  const language = shipped(model)?.card.languages[0];
  if (!language) return null;
  const { hinted, examples } = offerFor(language, model);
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
                  .map(({ text, meaning, hint }) => (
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
                        {hint && <span class="hint">{t.said(hint)}</span>}
                      </button>
                    </li>
                  ))}
              </ul>
            </section>
          ))}
          <p class="note">
            {t("The hints describe {model}. Meanings and glosses are model-written.", {
              model: hinted,
            })}
          </p>
        </>
      )}
    </Popup>
  );
}
