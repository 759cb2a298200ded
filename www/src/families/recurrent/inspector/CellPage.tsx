// A cell: its drawing, all its gates, one unit's arithmetic, and that unit through the sentence.

import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { decimal } from "../../../language/format";
import { useStore, useWording } from "../../../state/context";
import type { Scene } from "../../../trace/scene";
import { useDisplay } from "../../../widgets/display";
import { Counter } from "../../../widgets/fields";
import { ValueLegend } from "../../../widgets/Legend";
import { Segmented } from "../../../widgets/Segmented";
import { Vector } from "../../../widgets/Vector";
import type { InspectorProps } from "../../family";
import { type CellView, cellAt } from "../cells";
import { designOf } from "../design";
import { CellDrawing } from "./CellDrawing";
import { CIRCUITS } from "./circuits";
import { UnitSums } from "./UnitSums";

const LABELS = 76;

function UnitOverTime({
  scene,
  cell,
  unit,
  cursor,
}: {
  scene: Scene;
  cursor: number;
  cell: CellView;
  unit: number;
}): JSX.Element {
  const t = useWording();
  const { signedRamp } = useDisplay();
  const { amend } = useStore();
  const { decodes } = scene.timeline;
  const labels =
    cell.side === "encoder"
      ? scene.sourceLabels
      : scene.outputLabels
          .filter((_, i) => decodes("update", i) <= cursor)
          .map((label, i) =>
            decodes("predict", i) <= cursor ? label : t("Output {output}", { output: i + 1 }),
          );
  return (
    <ol class="followed" aria-label={t("Unit {unit} through the sentence", { unit })}>
      {cell.along.slice(0, labels.length).map(({ state }, index) => {
        const value = state[unit] ?? 0;
        return (
          <li key={index}>
            <button
              type="button"
              aria-current={index === cell.index}
              style={signedRamp.value.swatch(value)}
              onClick={() =>
                amend({ pin: cell.side === "encoder" ? { source: index } : { output: index } })
              }
            >
              <b>{labels[index]}</b> <span>{decimal(value)}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function CellPage({
  scene,
  place,
  params,
  cursor,
  width,
}: InspectorProps): JSX.Element | null {
  const t = useWording();
  const { amend } = useStore();
  const design = designOf(scene);
  const { source, output } = place;
  const cell = useMemo(
    () => cellAt(scene, place, params.layer, params.direction),
    [scene, source, output, params.layer, params.direction],
  );
  const kind = design.cell;
  if (!cell) return null;
  const { record } = cell;
  const hidden = record.state.length;
  const unit = Math.min(params.unit, hidden - 1);
  const vectors = [
    ...record.gates.map((values, index) => ({
      name: t(CIRCUITS[kind].gates[index]?.name ?? "state"),
      values,
    })),
    ...(record.cell_state ? [{ name: t("cell state"), values: record.cell_state }] : []),
    { name: t("new state"), values: record.state },
  ];
  const layers = Object.fromEntries(
    Array.from({ length: design.layers }, (_, layer) => [
      layer,
      t("Layer {layer}", { layer: layer + 1 }),
    ]),
  );
  const pick = (unit: number): void => amend({ unit });
  return (
    <>
      <section>
        <div class="actions" data-unsaved>
          <Counter label={t("Unit")} value={unit} max={hidden - 1} onChange={pick} />
          {design.bidirectional && cell.side === "encoder" && (
            <Segmented
              label={t("Direction")}
              options={{ 0: t("Forward"), 1: t("Backward") }}
              value={String(cell.direction)}
              onChange={(way) => amend({ direction: Number(way) })}
            />
          )}
          {design.layers > 1 && (
            <Segmented
              label={t("Layer")}
              options={layers}
              value={String(cell.layer)}
              onChange={(layer) => amend({ layer: Number(layer) })}
            />
          )}
        </div>
        <CellDrawing kind={kind} cell={cell} unit={unit} width={width} />
      </section>
      <section>
        <h3>
          {t("All {hidden} units", { hidden })}{" "}
          <span class="note" data-unsaved>
            {t("click one to open it")}
          </span>
        </h3>
        <div class="vectors">
          {vectors.map(({ name, values }) => (
            <Fragment key={name}>
              <span class="note">{name}</span>
              <Vector
                name={name}
                values={values}
                width={width - LABELS}
                across={width - LABELS > 300 ? 128 : 64}
                unit={unit}
                onPick={pick}
              />
            </Fragment>
          ))}
        </div>
        <div data-unsaved>
          <ValueLegend />
        </div>
      </section>
      <UnitSums model={scene.trace.model} kind={kind} cell={cell} unit={unit} />
      <section>
        <h3>{t("Unit {unit} through the sentence", { unit })}</h3>
        <UnitOverTime scene={scene} cell={cell} unit={unit} cursor={cursor} />
      </section>
    </>
  );
}
