// How far each output's probability falls without each source token, beside the attention weights.

import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { isChanged } from "../../address/spec";
import { percent } from "../../language/format";
import type { Deletions } from "../../protocol/engine";
import { faultOf } from "../../protocol/faults";
import { HeatMap } from "../../sources/text/views/HeatMap";
import { useEngines, useTranslation, useWording } from "../../state/context";
import { focusOf } from "../../trace/focus";
import { idsOf } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { useDisplay } from "../../widgets/display";
import { useSize } from "../../widgets/hooks";
import { Legend, WeightLegend } from "../../widgets/Legend";
import type { Pointer } from "../../widgets/pointing";
import { Save } from "../../widgets/Save";
import { TokenMap } from "../../widgets/TokenMap";
import { describeRun } from "../describe";
import { Workspace } from "../Workspace";

/** Source tokens in one query. Between queries the map fills in, and the work can be cancelled. */
const AT_ONCE = 4;
const NONE: Deletions = { whole: new Float32Array(), without: [], falls: [] };

/** The entries are those of the text's own tokens. Marks and padding are never deleted. */
function useDeletions(scene: Scene): { found: Deletions; fault?: string | undefined } {
  const t = useWording();
  const { withEngine } = useEngines();
  const [last, setLast] = useState<{ scene?: Scene; found: Deletions; fault?: string }>({
    found: NONE,
  });
  useEffect(() => {
    const { trace, outputs, sourceLabels, frame } = scene;
    if (!trace.ranking) return;
    const asking = new AbortController();
    const positions = sourceLabels.map((_, j) => j).slice(frame.first, frame.end);
    const ask = async (): Promise<void> => {
      for (let found = NONE; positions.length > 0; ) {
        const query = {
          text: trace.spec.text,
          output: idsOf(outputs),
          sources: positions.splice(0, AT_ONCE),
        };
        const { whole, without, falls } = await withEngine("cpu", (client) =>
          client.answer(trace.model, "deletion", query, asking.signal),
        );
        found = {
          whole,
          without: [...found.without, ...without],
          falls: [...found.falls, ...falls],
        };
        setLast({ scene, found });
      }
    };
    ask().catch(
      (error: Error) =>
        asking.signal.aborted || setLast({ scene, found: NONE, fault: t.explain(faultOf(error)) }),
    );
    return () => asking.abort();
  }, [scene]);
  return last.scene === scene ? last : { found: NONE };
}

export function DeletionView({ scene }: { scene: Scene }): JSX.Element {
  const t = useWording();
  const { hover, hovered, pinned, togglePin } = useTranslation();
  // The maps are always whole, and there is no inspector beside them.
  const focus = focusOf(scene, scene.timeline.stops.length - 1, hovered.value ?? pinned.value);
  const pointer: Pointer = { hover, pin: (place) => togglePin(place) };
  const { signedRamp } = useDisplay();
  const [body, size] = useSize<HTMLDivElement>();
  const { found, fault } = useDeletions(scene);
  const { sourceLabels, outputLabels, attends } = scene;
  const { first, end } = scene.frame;
  const value = useCallback((j: number, i: number) => found.falls[j - first]?.[i], [found]);
  const tip = (j: number, i: number): string => {
    const without = found.without[j - first]?.[i];
    return without === undefined
      ? ""
      : t("Without {token}, {output} goes from {whole} to {without}", {
          token: sourceLabels[j],
          output: outputLabels[i],
          whole: percent(found.whole[i] ?? 0, 1),
          without: percent(without, 1),
        });
  };

  const fallLegend = (
    <Legend name={t("fall in probability")} ramp={signedRamp.value} from="−1" to="1" />
  );
  const method = [
    t(
      "Each source token is deleted in turn, the rest is encoded again, and the decoder is fed the same output.",
    ),
    t(
      attends
        ? "A token can change an output greatly, and still get little attention."
        : "This model has no attention to compare it with.",
    ),
    isChanged(scene.trace.spec)
      ? t("The what-if changes chose that output, and play no other part here.")
      : "",
  ].join(" ");
  const left = end - first - found.falls.length;
  const shared = { scene, focus, pointer, size };
  const save = (
    <Save
      title={t("Delete each token")}
      notes={[...describeRun(t, scene), method]}
      legend={
        <>
          {fallLegend}
          {attends && <WeightLegend />}
        </>
      }
    />
  );
  return (
    <Workspace wide name={t("Delete each token")} tools={save}>
      <p class="note lead">{method}</p>
      {fault && (
        <p class="lead" role="alert">
          {fault}
        </p>
      )}
      <div class="map-pair" data-picture>
        <section aria-label={t("Falls")} aria-busy={left > 0}>
          <h3>
            {t("How far each output falls without a token")}{" "}
            {left > 0 && <span class="note">{t("{left} to go…", { left })}</span>}
          </h3>
          <div class="body" ref={body}>
            {size.width > 0 && (
              <TokenMap
                {...shared}
                name={t("Fall in each output's probability without each source token")}
                value={value}
                ramp={signedRamp.value}
                tip={tip}
              />
            )}
          </div>
          <div data-unsaved>{fallLegend}</div>
        </section>
        {attends && (
          <section aria-label={t("Weights")}>
            <h3>{t("How much attention it was given")}</h3>
            <div class="body">{size.width > 0 && <HeatMap {...shared} />}</div>
            <div data-unsaved>
              <WeightLegend />
            </div>
          </section>
        )}
      </div>
    </Workspace>
  );
}
