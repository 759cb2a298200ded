// The decoder's first state, and the controls that replace it.

import { Fragment, type JSX } from "preact";
import { useWording } from "../../../state/context";
import { Formula } from "../../../widgets/Formula";
import { ValueLegend } from "../../../widgets/Legend";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";
import { HandoverChanges } from "../../HandoverChanges";
import { designOf } from "../design";

const STILL = {
  initial: "It is all that this decoder learns of the sentence.",
  fixed: "The decoder still gets this sentence's context at every step.",
  attention: "Attention still reads this sentence's states at every step.",
} as const;

export function HandoverPage({ scene, params, width }: InspectorProps): JSX.Element {
  const t = useWording();
  const { trace, outputs } = scene;
  const { layers, bidirectional, context } = designOf(scene);
  const { handover } = trace.spec.changes;
  const own = bidirectional
    ? `tanh({B} [${t("final forward")} {h}; ${t("final backward")} {h}] + {b})`
    : `${t("the encoder's final")} {h}`;
  const vectors = trace.encoding.handover.flatMap(({ state, cell_state }, layer) => {
    const of = layers > 1 && t("layer {layer}", { layer: layer + 1 });
    return [
      { name: t.listed([t("State"), of]), values: state },
      { name: t.listed([t("Cell state"), of]), values: cell_state },
    ];
  });
  if (context.kind === "fixed")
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
      <HandoverChanges scene={scene} params={params}>
        <p class="note">{t(STILL[context.kind])}</p>
      </HandoverChanges>
    </>
  );
}
