import type { JSX } from "preact";
import { EXAMPLES } from "../../examples/bank";
import { navigate } from "../../state/address";
import { afresh } from "../../state/translate";
import { Icon } from "../controls/Icon";
import { Popup } from "../controls/Popup";

export function Examples({ language }: { language: string }): JSX.Element {
  const examples = EXAMPLES.filter((example) => example.language === language);
  const topics = [...new Set(examples.map((example) => example.topic))];
  return (
    <Popup
      class="examples"
      title="Example sentences"
      button={
        <>
          Examples <Icon name="down" />
        </>
      }
    >
      {(close) => (
        <>
          {topics.map((topic) => (
            <section key={topic}>
              <h2>{topic}</h2>
              <ul class="choices">
                {examples
                  .filter((example) => example.topic === topic)
                  .map(({ text, meaning, note }) => (
                    <li key={text}>
                      <button
                        type="button"
                        onClick={() => {
                          navigate(afresh({ text }));
                          close();
                        }}
                      >
                        <b lang={language}>{text}</b>
                        <span class="note">{meaning}</span>
                        {note && <span class="hint">{note}</span>}
                      </button>
                    </li>
                  ))}
              </ul>
            </section>
          ))}
          <p class="note">
            The hints describe the models with attention. Meanings and glosses are model-written.
          </p>
        </>
      )}
    </Popup>
  );
}
