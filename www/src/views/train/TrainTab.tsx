import type { JSX } from "preact";
import { amend, linkKey } from "../../state/address";
import { data, retries } from "../../train/pairs";
import { runs, unstored } from "../../train/runs";
import { current, fault, opened } from "../../train/session";
import { describeSettings, TASKS } from "../../train/settings";
import { LinkFaults } from "../chrome/Notices";
import { Save } from "../controls/Save";
import { Segmented } from "../controls/Segmented";
import { count, sentence } from "../format";
import { Controls } from "./Controls";
import { Forming } from "./Forming";
import { GRADIENT_KEYS, OpenedUpdate } from "./OpenedUpdate";
import { Pairs } from "./Pairs";
import { PROGRESS_KEYS, Progress } from "./Progress";

const [task, sheet] = [linkKey("task"), linkKey("sheet")];
const SHEETS = { progress: "Progress", update: "Inside an update", pairs: "Pairs" };

function Remarks(): JSX.Element {
  const failure = data.value.fault ?? fault.value;
  const leftOut = current.value?.facts.left_out ?? 0;
  return (
    <div class="notices" aria-live="polite">
      <LinkFaults />
      {failure && (
        <p role="alert">
          {sentence(failure)}{" "}
          {data.value.fault && task.value !== "own" && (
            <button type="button" class="link" onClick={() => retries.value++}>
              Try again
            </button>
          )}
        </p>
      )}
      {leftOut > 0 && (
        <p>{count(leftOut)} pairs are left out, for a side that is too long or has no token.</p>
      )}
      {unstored.value && (
        <p>This browser is not storing the runs, so download any model that you want to keep.</p>
      )}
    </div>
  );
}

function Sheets(): JSX.Element {
  const [run, report, name] = [current.value, opened.value, SHEETS[sheet.value]];
  const about =
    task.value === "own"
      ? "Your own pairs"
      : `${TASKS[task.value].name} is a toy: a few rules generate its pairs`;
  const notes = [
    `${about}.`,
    ...(run && sheet.value === "update" ? [describeSettings(run.settings)] : []),
  ];
  return (
    <figure class="card stage workspace" aria-label={name}>
      <header>
        <Segmented
          label="Show"
          kind="headings"
          options={SHEETS}
          value={sheet.value}
          onChange={(sheet) => amend({ sheet })}
        />
        <span class="note about">
          {about}
          {run && `. ${count(run.facts.parameters)} weights`}.
        </span>
        {sheet.value !== "pairs" && (
          <Save
            title={name}
            notes={notes}
            legend={sheet.value === "update" ? GRADIENT_KEYS : PROGRESS_KEYS}
          />
        )}
      </header>
      {sheet.value === "progress" && <Progress task={task.value} />}
      {sheet.value === "pairs" && <Pairs />}
      {sheet.value === "update" &&
        (run && report ? (
          <OpenedUpdate report={report} marks={run.facts.marks_words} />
        ) : (
          <p class="empty fill">
            Press “One update” to see its batch, its losses and its gradients. To see a gradient
            vanish, choose an RNN, one way, with the first state only.
          </p>
        ))}
    </figure>
  );
}

function Samples(): JSX.Element {
  const run = current.value ?? runs.value.findLast(({ settings }) => settings.task === task.value);
  return (
    <section class="card samples" aria-label="Held-out samples" tabindex={0}>
      <h2>Held-out samples {run && <span class="note">of run {run.number}</span>}</h2>
      {!run && (
        <p class="empty">Sources that the model is never trained on, and what it makes of them.</p>
      )}
      <ul>
        {run?.samples.map(({ source, reference, output, exact }, index) => (
          <li key={index} data-tip={`${source} → ${output}. It should be: ${reference}`}>
            <span class="encoder">{source}</span>
            <span class={exact ? "teacher" : "decoder"}>
              {exact ? "✓" : "✗"} {output}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function TrainTab(): JSX.Element {
  return (
    <div class="tab" id="panel" role="tabpanel" aria-label="Train">
      <Controls />
      <Remarks />
      <Sheets />
      <div class="side">
        <Forming />
        <Samples />
      </div>
    </div>
  );
}
