import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { assetUrl, SHIPPED, type ShippedModel, shipped } from "../../engine/catalogue";
import { chooseModel, model } from "../../state/translate";
import { Icon } from "../controls/Icon";
import { Popup } from "../controls/Popup";
import { architecture, languageName, megabytes } from "../format";
import { ModelCard } from "./ModelCard";

function direction({ card }: ShippedModel): string {
  return card.languages.map(languageName).join(" → ");
}

function Choices({ close }: { close(): void }): JSX.Element {
  const [previewed, preview] = useState(model.value);
  const shown = shipped(previewed);
  return (
    <>
      <ul class="choices">
        {SHIPPED.map((each) => (
          <li key={each.name}>
            <button
              type="button"
              class={each.name === previewed ? "previewed" : ""}
              aria-current={each.name === model.value}
              onPointerEnter={() => preview(each.name)}
              onFocus={() => preview(each.name)}
              onClick={() => {
                chooseModel(each.name);
                close();
              }}
            >
              <b>{direction(each)}</b>
              <span class="note">
                {architecture(each.config)} · {each.name}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {shown && (
        <section aria-label="Model card">
          <h2>
            {shown.name} <span class="note">· {megabytes(shown.bytes)}</span>
          </h2>
          <ModelCard config={shown.config} card={shown.card} />
          <p class="note">
            Small models, for teaching: they know everyday sentences and picture captions. They
            learned from the contributors of Tatoeba (CC BY 2.0 FR) and, for German, from Multi30k
            (non-commercial research and education).{" "}
            <a href={assetUrl("models/README.md")}>Credits and terms</a>
          </p>
        </section>
      )}
    </>
  );
}

export function ModelPicker(): JSX.Element {
  const current = shipped(model.value);
  const button = current && (
    <>
      <b>
        {direction(current)} <Icon name="down" />
      </b>
      <span class="note">{architecture(current.config)}</span>
    </>
  );
  return (
    <Popup
      class="models"
      title="Models"
      label={current && `Model: ${direction(current)}, ${architecture(current.config)}`}
      button={button}
    >
      {(close) => <Choices close={close} />}
    </Popup>
  );
}
