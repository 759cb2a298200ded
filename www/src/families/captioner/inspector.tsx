// The inspector's pages for a region and for the first state. An output has the recurrent model's.

import { Fragment, type JSX } from "preact";
import { useWording } from "../../state/context";
import type { Place } from "../../trace/place";
import type { Scene } from "../../trace/scene";
import { dividedBy, divisorOf } from "../../widgets/divisor";
import { Formula } from "../../widgets/Formula";
import { ValueLegend } from "../../widgets/Legend";
import { Vector } from "../../widgets/Vector";
import type { InspectorPage, InspectorProps } from "../family";
import { HandoverChanges } from "../HandoverChanges";
import { HideButton } from "../HideButton";
import { inspectorPages as ofDecoder } from "../recurrent/inspector/pages";

type Shown = [formula: string, name: string, values: Float32Array | undefined];

function Vectors({ all, width }: { all: Shown[]; width: number }): JSX.Element {
  const t = useWording();
  return (
    <section>
      {all.map(([formula, name, values = new Float32Array(1)]) => (
        <Fragment key={name}>
          <h3>
            {name + dividedBy(divisorOf([values]))}{" "}
            <span class="note">{t("{count} numbers", { count: values.length })}</span>
          </h3>
          <p>
            <Formula source={formula} />
          </p>
          <Vector {...{ name, values, width }} divisor={divisorOf([values])} />
        </Fragment>
      ))}
      <div data-unsaved>
        <ValueLegend />
      </div>
    </section>
  );
}

function RegionPage({ scene, place: { source = 0 }, params, width }: InspectorProps): JSX.Element {
  const t = useWording();
  const { tokens, annotations } = scene.trace.encoding;
  const all: Shown[] = [
    [
      `{a|j} = MobileNet(${t("photo")})[{j}]`,
      t("From the frozen network"),
      tokens[source]?.embedding,
    ],
    ["{h|j} = tanh({P} {a|j} + {b})", t("State"), annotations[source]],
  ];
  return (
    <>
      <Vectors all={all} width={width} />
      <section data-unsaved>
        <p class="note">
          {t(
            "A region's numbers also depend on the photo around it. Hiding it changes no pixel: attention only gives it no weight.",
          )}
        </p>
        <HideButton {...{ scene, params, source }} />
      </section>
    </>
  );
}

function HandoverPage({ scene, params, width }: InspectorProps): JSX.Element {
  const t = useWording();
  const { trace } = scene;
  const own = trace.spec.changes.handover ? "0" : `tanh({B} ${t("mean")}({h}) + {b})`;
  return (
    <>
      <Vectors
        all={[[`{s|0} = ${own}`, t("State"), trace.encoding.handover[0]?.state]]}
        width={width}
      />
      <HandoverChanges scene={scene} params={params} />
    </>
  );
}

export function inspectorPages(scene: Scene, place: Place | null): InspectorPage[] {
  if (place?.output !== undefined) return ofDecoder(scene, place);
  return place?.source === undefined
    ? [{ part: "handover", name: "Handover", Page: HandoverPage }]
    : [{ part: "cell", name: "State", Page: RegionPage, stop: 1 }];
}
