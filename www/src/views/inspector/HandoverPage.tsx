// The decoder's first state, and what happens without it.

import { Fragment, type JSX } from "preact";
import { change } from "../../state/whatif";
import { Formula } from "../controls/Formula";
import { TextField } from "../controls/fields";
import { ValueLegend } from "../figure/Legend";
import { Vector } from "../figure/Vector";
import type { Subject } from "./subject";

const STILL = {
  initial: "It is all that this decoder learns of the sentence.",
  fixed: "The decoder still gets this sentence's context at every step.",
  attention: "Attention still reads this sentence's states at every step.",
};

export function HandoverPage({ scene, link, width }: Subject): JSX.Element {
  const { config, picture, outputs } = scene;
  const { handover } = picture.spec.changes;
  const own = config.bidirectional
    ? "tanh({B} [final forward {h}; final backward {h}] + {b})"
    : "the encoder's final {h}";
  const vectors = picture.encoding.handover.flatMap(({ state, cell_state }, layer) => {
    const of = config.layers > 1 ? `, layer ${layer + 1}` : "";
    return [
      { name: `State${of}`, values: state },
      { name: `Cell state${of}`, values: cell_state },
    ];
  });
  if (config.context === "fixed")
    vectors.push({ name: "The fixed context", values: outputs[0]?.step.context ?? null });
  return (
    <>
      <section>
        <p>
          <Formula
            source={`{s|0} = ${handover === "zero" ? "0" : handover ? "that of another sentence" : own}`}
          />
        </p>
        {vectors.map(
          ({ name, values }) =>
            values && (
              <Fragment key={name}>
                <h3>
                  {name} <span class="note">{values.length} numbers</span>
                </h3>
                <Vector name={name} values={values} width={width} />
              </Fragment>
            ),
        )}
        <div data-unsaved>
          <ValueLegend />
        </div>
      </section>
      <section data-unsaved>
        <h3>What if the first state were another?</h3>
        <p class="note">{STILL[config.context]}</p>
        <TextField
          label="Take it from"
          hint="another sentence"
          value={link.donor ?? ""}
          onChange={(donor) => change({ donor: donor || null, zero: false })}
        />
        <button
          type="button"
          class="action"
          aria-pressed={link.zero}
          onClick={() => change({ zero: !link.zero, donor: null })}
        >
          Make it zero
        </button>
      </section>
    </>
  );
}
