// The decoder's first state, and the controls that replace it.

import { Fragment, type JSX } from "preact";
import { useTranslation, useWording } from "../../../state/context";
import { Formula } from "../../../widgets/Formula";
import { TextField } from "../../../widgets/fields";
import { ValueLegend } from "../../../widgets/Legend";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";

const STILL = {
  initial: "It is all that this decoder learns of the sentence.",
  fixed: "The decoder still gets this sentence's context at every step.",
  attention: "Attention still reads this sentence's states at every step.",
} as const;

export function HandoverPage({ scene, params, width }: InspectorProps): JSX.Element {
  const t = useWording();
  const { change, setDonor } = useTranslation();
  const { config, trace, outputs } = scene;
  const { handover } = trace.spec.changes;
  const own = config.bidirectional
    ? `tanh({B} [${t("final forward")} {h}; ${t("final backward")} {h}] + {b})`
    : `${t("the encoder's final")} {h}`;
  const vectors = trace.encoding.handover.flatMap(({ state, cell_state }, layer) => {
    const of = config.layers > 1 && t("layer {layer}", { layer: layer + 1 });
    return [
      { name: t.listed([t("State"), of]), values: state },
      { name: t.listed([t("Cell state"), of]), values: cell_state },
    ];
  });
  if (config.context === "fixed")
    vectors.push({ name: t("The fixed context"), values: outputs[0]?.step.context ?? null });
  return (
    <>
      <section>
        <p>
          <Formula
            source={`{s|0} = ${handover === "zero" ? "0" : handover ? t("that of another sentence") : own}`}
          />
        </p>
        {vectors.map(
          ({ name, values }) =>
            values && (
              <Fragment key={name}>
                <h3>
                  {name} <span class="note">{t("{count} numbers", { count: values.length })}</span>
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
        <h3>{t("What if the first state were another?")}</h3>
        <p class="note">{t(STILL[config.context])}</p>
        <TextField
          label={t("Take it from")}
          hint={t("another sentence")}
          value={params.donor ?? ""}
          onChange={setDonor}
        />
        <button
          type="button"
          class="action"
          aria-pressed={params.zero}
          onClick={() => change({ zero: !params.zero, donor: null })}
        >
          {t("Make it zero")}
        </button>
      </section>
    </>
  );
}
