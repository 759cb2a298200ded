// The probabilities of an output, and how this decoder comes to its logits.

import type { JSX } from "preact";
import { useWording } from "../../../state/context";
import { Formula } from "../../../widgets/Formula";
import { ValueLegend } from "../../../widgets/Legend";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";
import { OutputPage } from "../../OutputPage";
import { predictsFrom } from "../design";

const LOGITS = {
  state: "logits = {V} {s|i} + {b}",
  all: "logits = {V} [{s|i}; {c|i}; embed({y|i−1})] + {b}",
  readout: "logits = {V} tanh({R} [{s|i}; {c|i}; embed({y|i−1})] + {b}) + {b}′",
};

export function LogitsPage(props: InspectorProps): JSX.Element {
  const t = useWording();
  const { scene, place, width } = props;
  const attentional = scene.outputs[place.output ?? 0]?.step.attentional;
  if (!attentional)
    return <OutputPage {...props} logits={LOGITS[predictsFrom(scene) ?? "state"]} />;
  const name = t("The attentional state");
  return (
    <>
      <section>
        <h3>
          {name} <span class="note">{t("{count} numbers", { count: attentional.length })}</span>
        </h3>
        <p>
          <Formula source="{s̃|i} = tanh({R} [{s|i}; {c|i}] + {b})" />
        </p>
        <Vector name={name} values={attentional} width={width} />
        <ValueLegend />
      </section>
      <OutputPage {...props} logits="logits = {V} {s̃|i} + {b}′" />
    </>
  );
}
