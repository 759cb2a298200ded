// One run in the list under the charts, and what can be done with it.

import type { JSX } from "preact";
import { save } from "../../export/data";
import { count, share } from "../../language/format";
import { usePage } from "../../page/page";
import { faultOf } from "../../protocol/faults";
import { useWording } from "../../state/context";
import type { TrainingRun } from "../../train/runs";
import { useTraining } from "../../train/session";
import { describeSettings } from "../../train/settings";
import { Icon } from "../../widgets/Icon";
import { Key } from "../../widgets/Legend";

const STYLES = 5;
/** The classes of a run's line. */
export const styleOf = (run: TrainingRun): string =>
  `run-${(run.number - 1) % STYLES} number-${run.number}`;

function useRunActions(id: number): Record<"open" | "download" | "remove", () => Promise<void>> {
  const { openModel } = usePage();
  const { history, current, fault, saveNow, reset } = useTraining();
  const newest = async (): Promise<TrainingRun | undefined> => {
    if (current.peek()?.id === id) await saveNow();
    return history.runs.peek().find((run) => run.id === id);
  };
  return {
    async open() {
      try {
        const text = (await newest())?.samples[0]?.source ?? "";
        const model = await history.adopt(id);
        if (model) openModel(model, { text, view: "network" });
      } catch (error) {
        fault.value = faultOf(error);
      }
    },
    async download() {
      const model = (await newest())?.model;
      if (model) save(model.name, new Blob([model.bytes]));
    },
    async remove() {
      if (current.peek()?.id === id) await reset();
      await history.forget(id);
    },
  };
}

export function RunRow({ run }: { run: TrainingRun }): JSX.Element {
  const t = useWording();
  const { open, download, remove } = useRunActions(run.id);
  const check = run.checks.at(-1);
  const reached = run.checks.find(({ exact }) => exact >= 0.95);
  return (
    <li class="actions">
      <Key kind={`walk ${styleOf(run)}`} name={t("Run {number}", { number: run.number })} line />
      <span class="about">
        {describeSettings(t, run.settings)}{" "}
        <span class="note" data-seconds={reached?.seconds}>
          {check &&
            t("{exact} exact at update {update}", {
              exact: share(check.exact),
              update: count(check.update),
            })}
          {reached && t("; 95% in {seconds} s", { seconds: reached.seconds.toFixed(0) })}
        </span>
      </span>
      <span class="actions" data-unsaved>
        <button
          type="button"
          class="action"
          aria-label={t("Open run {number} in Translate", { number: run.number })}
          disabled={!run.model}
          onClick={open}
        >
          {t("Open in Translate")}
        </button>
        <button
          type="button"
          class="action"
          aria-label={t("Download run {number}", { number: run.number })}
          disabled={!run.model}
          onClick={download}
        >
          {t("Download")}
        </button>
        <button
          type="button"
          class="round"
          aria-label={t("Delete run {number}", { number: run.number })}
          data-tip={t("Delete this run and its model")}
          onClick={remove}
        >
          <Icon name="close" />
        </button>
      </span>
    </li>
  );
}
