import type { JSX } from "preact";
import { prefixesOf } from "../../../examples/tasks";
import { useStore, useTranslation, useWording } from "../../../state/context";
import { useModel } from "../../../state/use-model";
import { Icon } from "../../../widgets/Icon";
import { Popup } from "../../../widgets/Popup";

/** A pretrained model is told its task by the first words of its source. This changes those words. */
export function TaskChoice(): JSX.Element | null {
  const t = useWording();
  const { navigate, param } = useStore();
  const { forNewRun } = useTranslation();
  const prefixes = prefixesOf(useModel(param.model.value)?.card);
  if (prefixes.length === 0) return null;
  const text = param.text.value;
  const present = prefixes.find((prefix) => text.startsWith(prefix.trimEnd()));
  const bare = text.slice(present?.trimEnd().length).trimStart();
  return (
    <Popup
      class="examples"
      title={t("Task")}
      button={
        <>
          {t("Task")} <Icon name="down" />
        </>
      }
    >
      {(close) => (
        <>
          <p class="note">{t("This model reads its task from the first words of the sentence.")}</p>
          <ul class="choices">
            {prefixes.map((prefix) => (
              <li key={prefix}>
                <button
                  type="button"
                  aria-current={prefix === present}
                  onClick={() => {
                    navigate(forNewRun({ text: prefix + bare }));
                    close();
                  }}
                >
                  <b>{prefix}</b>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Popup>
  );
}
