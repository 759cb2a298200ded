// The model, the sentence, its translation and the search.

import type { JSX } from "preact";
import { reverseOf, shipped } from "../../engine/catalogue";
import { exampleFor } from "../../examples/bank";
import { amend } from "../../state/address";
import { MAX_BEAM } from "../../state/link";
import { afresh, beam, model, runner, swap } from "../../state/translate";
import { Icon } from "../controls/Icon";
import { Segmented } from "../controls/Segmented";
import { languageName } from "../format";
import { Examples } from "./Examples";
import { ModelPicker } from "./ModelPicker";
import { SourceInput } from "./SourceInput";

const USUAL_BEAM = 5;

function Search(): JSX.Element {
  const choose = (beam: number): void => amend(afresh({ beam }));
  return (
    <div class="search">
      <Segmented
        label="Search"
        options={{ greedy: "Greedy", beam: "Beam" }}
        value={beam.value > 1 ? "beam" : "greedy"}
        onChange={(search) => choose(search === "beam" ? USUAL_BEAM : 1)}
      />
      {beam.value > 1 && (
        <select
          aria-label="Beam width"
          data-tip="How many hypotheses the search keeps"
          value={beam.value}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {Array.from({ length: MAX_BEAM }, (_, index) => (
            <option key={index} value={index + 1}>
              {index + 1}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function Translation({ language }: { language: string | undefined }): JSX.Element {
  const picture = runner.picture.value;
  // The last translation stays until the next is finished, so that typing does not flicker.
  const shown = picture?.model === model.value ? (picture.ranking?.[0]?.text ?? "") : "";
  const meaning = shown && picture && exampleFor(picture.spec.text)?.meaning;
  return (
    <div class={`translation ${shown.length > 36 ? "long" : ""}`}>
      <output aria-label="Translation" aria-busy={runner.busy.value} lang={language}>
        {shown}
      </output>
      {meaning && meaning !== shown && <span class="note">It means: {meaning}</span>}
    </div>
  );
}

export function InputBar(): JSX.Element {
  const [from, to] = shipped(model.value)?.card.languages ?? [];
  const reversible = Boolean(reverseOf(model.value));
  const back =
    from && to ? `from ${languageName(to)} to ${languageName(from)}` : "for the other direction";
  return (
    <section class="card input-bar" aria-label="Input">
      <ModelPicker />
      <div class="field">
        <SourceInput
          language={from}
          hint={from ? `Type in ${languageName(from)}` : "Type a sentence"}
        />
        {from && <Examples language={from} />}
      </div>
      <button
        type="button"
        class="swap"
        aria-label="Swap languages"
        data-tip={reversible ? `Translate the output back, ${back}` : `There is no model ${back}`}
        aria-disabled={!reversible}
        onClick={swap}
      >
        <Icon name="swap" />
      </button>
      <Translation language={to} />
      <Search />
    </section>
  );
}
