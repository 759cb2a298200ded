// The curves of every run of the present task.

import type { JSX } from "preact";
import { count, share, significant } from "../../language/format";
import { useWording } from "../../state/context";
import { LINE_STYLES, type TrainingRun } from "../../train/run";
import { useTraining } from "../../train/session";
import { useSize } from "../../widgets/hooks";
import { Key } from "../../widgets/Legend";
import { lineStyle } from "./line-styles";
import { type Line, Plot } from "./Plot";
import { RunRow } from "./RunRow";
import { Task } from "./Task";

export const PROGRESS_KEYS = [
  <Key key="held" kind="walk neutral held" phrase="held-out pairs" line />,
  <Key key="batch" kind="walk neutral batches" phrase="each training batch" line />,
];

/** Says which run was deleted last, and offers to bring it back. */
function Undo({ run }: { run: TrainingRun }): JSX.Element {
  const t = useWording();
  const { undelete } = useTraining().history;
  return (
    <span class="undo" role="status" data-unsaved>
      {t("Run {number} was deleted.", { number: run.number })}{" "}
      <button type="button" class="link" data-once onClick={() => void undelete()}>
        {t("Undo")}
      </button>
    </span>
  );
}

export function Progress({ task }: { task: string }): JSX.Element {
  const t = useWording();
  const { runs, lastDeleted } = useTraining().history;
  const [chart, size] = useSize<HTMLDivElement>();
  const listed = runs.value.filter(({ settings }) => settings.task === task);
  const shown = listed.slice(-LINE_STYLES);
  const begun = shown.some(({ losses }) => losses.length > 1);
  const styleOf = (run: TrainingRun): string => `${lineStyle(run.line)} number-${run.number}`;
  const last = 100 * Math.ceil(Math.max(1, ...shown.map(({ losses }) => losses.length)) / 100);
  const held = (value: "loss" | "exact", write: (value: number) => string): Line[] =>
    shown.map((run) => ({
      kind: styleOf(run),
      points: run.checks.map((check) => [check.update, check[value]]),
      tip: ([update, found]) =>
        t("Run {number}, update {update}: {found}", {
          number: run.number,
          update,
          found: write(found),
        }),
    }));
  const batches = shown.map(
    (run): Line => ({
      kind: `${styleOf(run)} batches`,
      points: run.losses.map((loss, index) => [index, loss]),
    }),
  );
  const axis = {
    size,
    across: [0, last] as [number, number],
    below: (x: (value: number) => number, y: number) => (
      <>
        {[0, 1, 2, 3, 4].map((part) => (
          <text key={part} x={x((part * last) / 4)} y={y}>
            {count((part * last) / 4)}
          </text>
        ))}
        <text x={x(last / 2)} y={y + 16}>
          {t("updates")}
        </text>
      </>
    ),
  };
  return (
    <>
      {!begun && <Task />}
      <div class="charts" data-picture hidden={!begun}>
        <div ref={chart}>
          {size.width > 0 && (
            <Plot
              {...axis}
              title={t("Loss, −log P a token")}
              up="log"
              lines={[...batches, ...held("loss", (loss) => significant(loss, 3))]}
            />
          )}
        </div>
        <div>
          {size.width > 0 && (
            <Plot
              {...axis}
              title={t("Held-out outputs that are exactly right")}
              up="share"
              lines={held("exact", share)}
            />
          )}
        </div>
      </div>
      <div class="legends">
        {begun && PROGRESS_KEYS}
        {lastDeleted.value ? (
          <Undo run={lastDeleted.value} />
        ) : (
          <span class="note">
            {listed.length > shown.length
              ? t("The charts show the newest {count} runs.", { count: shown.length })
              : t("Held-out pairs are never trained on.")}
          </span>
        )}
      </div>
      <div class="runs" data-picture>
        {shown.length === 0 && (
          <p class="empty">
            {t(
              "Press Start. Then change a setting, such as the context, and start again to race the two.",
            )}
          </p>
        )}
        <ul aria-label={t("Runs")}>
          {listed.toReversed().map((run) => (
            <RunRow key={run.id} run={run} style={shown.includes(run) ? styleOf(run) : undefined} />
          ))}
        </ul>
      </div>
    </>
  );
}
