// The task, the model's settings, and the buttons that run it.

import type { JSX } from "preact";
import { amend, link } from "../../state/address";
import { FORGET, type Link, MAX_LAYERS, SIZES } from "../../state/link";
import { data } from "../../train/pairs";
import { current, ended, pause, reset, running, start, takeOne } from "../../train/session";
import { TASKS } from "../../train/settings";
import { Choice, Counter, Slider } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { count, share } from "../format";

const numbered = (values: readonly number[]): Record<string, string> =>
  Object.fromEntries(values.map((value) => [value, String(value)]));
const TASK_NAMES = {
  ...Object.fromEntries(Object.entries(TASKS).map(([key, { name }]) => [key, name])),
  own: "Your own pairs",
};

function Settings(): JSX.Element {
  const { cell, layers, size, bidirectional, context, forcing, forget, seed } = link.value;
  return (
    <div class="actions settings">
      <Choice
        label="Cell"
        options={{ rnn: "RNN", gru: "GRU", lstm: "LSTM" }}
        value={cell}
        onChange={(cell) => amend({ cell })}
      />
      <Choice
        label="Layers"
        options={numbered(Array.from({ length: MAX_LAYERS }, (_, index) => index + 1))}
        value={String(layers)}
        onChange={(to) => amend({ layers: Number(to) })}
      />
      <Choice
        label="Size"
        options={numbered([...SIZES, size])}
        value={String(size)}
        onChange={(to) => amend({ size: Number(to) })}
      />
      <Choice
        label="Encoder"
        options={{ one: "one way", both: "both ways" }}
        value={bidirectional ? "both" : "one"}
        onChange={(to) => amend({ bidirectional: to === "both" })}
      />
      <Choice
        label="Context"
        options={{ initial: "first state only", fixed: "fixed", attention: "attention" }}
        value={context}
        onChange={(context) => amend({ context })}
      />
      <Slider
        label="Teacher forcing"
        min={0}
        max={1}
        step={0.05}
        value={forcing}
        onChange={(forcing) => amend({ forcing })}
      />
      {cell === "lstm" && (
        <Slider
          label="Forget bias"
          {...FORGET}
          step={0.1}
          value={forget}
          onChange={(forget) => amend({ forget })}
        />
      )}
      <Counter label="Seed" value={seed} onChange={(seed) => amend({ seed })} />
    </div>
  );
}

function Status(): JSX.Element {
  const run = current.value;
  const check = run?.checks.at(-1);
  return (
    <output class="progress" aria-label="Training" aria-live={running.value ? "off" : "polite"}>
      {run && check ? (
        <>
          Update <b>{count(run.losses.length)}</b> of {count(run.facts.planned)} ·{" "}
          {check.seconds.toFixed(0)} s · <b>{share(check.exact)}</b> exact
        </>
      ) : (
        "The weights start as random numbers."
      )}
    </output>
  );
}

export function Controls(): JSX.Element {
  const { task } = link.value;
  const idle = !data.value.corpus || ended.value;
  const show = (sheet: Link["sheet"]): void => amend({ sheet });
  return (
    <section class="card train-bar" aria-label="Settings">
      <div class="actions">
        <Choice
          label="Task"
          options={TASK_NAMES}
          value={task}
          onChange={(task) =>
            amend({ task, watch: null, sheet: task === "own" ? "pairs" : "progress" })
          }
        />
        <button
          type="button"
          class="primary run"
          disabled={idle}
          onClick={() => {
            if (running.value) return pause();
            show("progress");
            void start();
          }}
        >
          <Icon name={running.value ? "pause" : "play"} /> {running.value ? "Pause" : "Start"}
        </button>
        <button
          type="button"
          class="action"
          disabled={idle}
          onClick={() => void takeOne().then(() => show("update"))}
        >
          One update
        </button>
        <button
          type="button"
          class="action"
          disabled={!current.value}
          data-tip="The run stays on the chart"
          onClick={reset}
        >
          Reset
        </button>
        <Status />
      </div>
      <Settings />
    </section>
  );
}
