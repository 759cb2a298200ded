import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DEFAULT_MODEL } from "../../address/params";
import {
  ADDED,
  assetUrl,
  DESCRIBERS,
  type Described,
  isSuperseded,
  SHIPPED,
} from "../../engine/catalogue";
import { describeModel } from "../../families";
import { languageName, megabytes } from "../../language/format";
import type { Phrase } from "../../language/phrases";
import { usePage } from "../../page/page";
import { kindOf } from "../../sources/kinds";
import { useEngines, useStore, useTranslation, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { Popup } from "../../widgets/Popup";
import { modelName } from "../describe";
import { FileButton } from "./FileButton";
import { ModelCard } from "./ModelCard";

interface Offer extends Described {
  name: string;
  title: string;
  /** What one of the project's own models is for, and what it learned from. */
  terms?: Phrase;
  /** The size of the download, for one of the site's models. */
  bytes?: number;
  /** That of the user's own model. */
  fingerprint?: string;
}

const TERMS = {
  captions:
    "It learned from Flickr8k (Hodosh et al. 2013), which is for non-commercial research and education.",
  copying:
    "A small model, for teaching: it knows everyday sentences, and can copy names and numbers from its source.",
  others:
    "Small models, for teaching: they know everyday sentences. All learned from the contributors of Tatoeba (CC BY 2.0 FR). Those whose card names Multi30k are for non-commercial research and education.",
} as const;

function useOffers(): Offer[] {
  const t = useWording();
  const { ownModels } = useEngines().models;
  return [
    ...SHIPPED.map((each) => ({
      ...each,
      title: each.card.languages.map((each) => languageName(t, each)).join(" → "),
      terms: each.abilities.changes.includes("no_copying") ? TERMS.copying : TERMS.others,
    })),
    ...DESCRIBERS.map((each) => ({ ...each, title: t("Photo → English"), terms: TERMS.captions })),
    ...ADDED.map((each) => ({ ...each, title: each.name })),
    ...Object.entries(ownModels.value).map(([name, info]) => ({
      ...info,
      name,
      title: modelName(name),
    })),
  ];
}

function Choices({ close }: { close(): void }): JSX.Element {
  const t = useWording();
  const { model } = useStore().param;
  const { chooseModel } = useTranslation();
  const { library } = usePage().work;
  const [previewed, preview] = useState(model.value);
  const comparing = usePage().tab.value === "compare";
  const offers = useOffers().filter((offer) => !comparing || kindOf(offer).isTyped);
  const shown = offers.find(({ name }) => name === previewed);
  const remove = (name: string): void => {
    const next = name === model.value ? DEFAULT_MODEL : model.value;
    chooseModel(next);
    preview(next);
    void library.remove(name);
  };
  const detailOf = ({ name, bytes, terms }: Offer): string => {
    if (bytes) return terms ? name : megabytes(bytes);
    return library.isRemovable(name) ? t("your file") : t("your run");
  };
  const row = (offer: Offer): JSX.Element => {
    const { name, title } = offer;
    return (
      <li key={name} class="offer">
        <button
          type="button"
          class={name === previewed ? "previewed" : ""}
          aria-current={name === model.value}
          onPointerEnter={() => preview(name)}
          onFocus={() => preview(name)}
          onClick={() => {
            chooseModel(name);
            close();
          }}
        >
          <b>{title}</b>
          <span class="note">
            {describeModel(t, offer).architecture} · {detailOf(offer)}
          </span>
        </button>
        {library.isRemovable(name) && (
          <button
            type="button"
            class="round"
            aria-label={t("Remove {name}", { name: title })}
            data-tip={t("Remove this model from the browser. Your file stays.")}
            onClick={() => remove(name)}
          >
            <Icon name="close" />
          </button>
        )}
      </li>
    );
  };
  return (
    <>
      <ul class="choices">
        {offers.filter(({ name }) => !isSuperseded(name)).map(row)}
        {DESCRIBERS.length === 0 && (
          <li class="note lead">
            <b>{t("Photo → English")}</b> {t.explain({ code: "no_photo_model" })}
          </li>
        )}
        <li>
          <details open={isSuperseded(model.value)}>
            <summary>{t("More models")}</summary>
            <ul class="choices">{offers.filter(({ name }) => isSuperseded(name)).map(row)}</ul>
          </details>
        </li>
        <li class="actions lead">
          <FileButton onChosen={close} />
          <span class="note">{t("or drop one on the page")}</span>
        </li>
        <li class="note lead">
          {t(
            "A model from a PyTorch tutorial opens too: choose its weights and its two vocabularies.",
          )}
        </li>
        {ADDED.length === 0 && (
          <li class="note lead">
            {t.rich(
              "For a stronger model or another language, run {command} in the project's folder.",
              {
                command: <code>scripts/serve --with google-t5/t5-small</code>,
              },
            )}
          </li>
        )}
      </ul>
      {shown && (
        <section aria-label={t("Model card")}>
          <h2>
            {modelName(shown.name)}{" "}
            {shown.bytes && <span class="note">· {megabytes(shown.bytes)}</span>}
          </h2>
          <ModelCard {...shown} />
          {shown.terms && (
            <p class="note">
              {t(shown.terms)} <a href={assetUrl("models/README.md")}>{t("Credits and terms")}</a>
            </p>
          )}
        </section>
      )}
    </>
  );
}

export function ModelPicker(): JSX.Element {
  const t = useWording();
  const { model } = useStore().param;
  const current = useOffers().find(({ name }) => name === model.value);
  const [title, kind] = current
    ? [current.title, describeModel(t, current).architecture]
    : [modelName(model.value), t("not opened yet")];
  const button = (
    <>
      <b>
        <span>{title}</span> <Icon name="down" />
      </b>
      <span class="note">{kind}</span>
    </>
  );
  return (
    <Popup
      class="models"
      title={t("Models")}
      label={t("Model: {title}, {kind}", { title, kind })}
      button={button}
    >
      {(close) => <Choices close={close} />}
    </Popup>
  );
}
