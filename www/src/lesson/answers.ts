// The data that steps read: further runs and queries, each made once and then remembered.

import { type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals";
import { NO_CHANGES, type Params } from "../address/params";
import { specOf } from "../address/spec";
import type { EngineClient } from "../engine/client";
import type { Services } from "../state/services";
import { focusOf } from "../trace/focus";
import type { Scene } from "../trace/scene";
import type { LiveTrace } from "../trace/trace";
import type { TrainingSession } from "../train/session";
import type { StepData } from "./step";

class NotYet extends Error {}

function need<Value>(value: Value | undefined | null | false): Value {
  if (!value) throw new NotYet();
  return value;
}

/**
 * Gives `undefined` until all that `read` asks for has arrived. A view that called it is then drawn
 * again.
 */
export function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof NotYet) return undefined;
    throw error;
  }
}

/** Enough for the whole handout. */
const REMEMBERED = 80;

/** The share of held-out outputs that must be exact for a toy task to count as learned. */
export const LEARNED = 0.95;

export interface Answers {
  /** Why a number did not arrive. */
  fault: ReadonlySignal<Error | null>;
  retry(): void;
  /** The finished run of these parameters. Call it inside `attempt`. */
  sceneFor(params: Params): Scene;
  /** Without a scene, only the data about training can be read. */
  stepDataFor(params: Params, shown: Scene | null): StepData;
}

export function createAnswers(
  { engines: { withEngine }, sceneOf }: Services,
  training: TrainingSession,
): Answers {
  const remembered = new Map<string, Signal<unknown>>();
  const fault = signal<Error | null>(null);
  const retries = signal(0);

  function retry(): void {
    remembered.clear();
    fault.value = null;
    retries.value++;
  }

  function remember<Value>(what: unknown, make: () => Promise<Value>): Value {
    const key = JSON.stringify([retries.value, what]);
    const slot = remembered.get(key) ?? signal<unknown>();
    if (!remembered.delete(key)) {
      // Signals may not be written while a view is drawn, and a download writes its progress.
      Promise.resolve()
        .then(() => untracked(make))
        .then(
          (value) => (slot.value = value),
          (error: Error) => (fault.value = error),
        );
    }
    remembered.set(key, slot);
    for (const old of [...remembered.keys()].slice(0, -REMEMBERED)) remembered.delete(old);
    return need(slot.value as Value | undefined);
  }

  function sceneFor(params: Params): Scene {
    const spec = specOf(params);
    const run = async (client: EngineClient): Promise<LiveTrace | null> => {
      let trace: LiveTrace | null = null;
      await client.run(params.model, spec, (latest) => {
        trace = latest;
      });
      return trace;
    };
    return sceneOf(need(remember([params.model, spec], () => withEngine("cpu", run))));
  }

  function stepDataFor(params: Params, shown: Scene | null): StepData {
    const subject = (): { i: number; j: number } => {
      const scene = need(shown);
      const last = scene.timeline.stops.length - 1;
      const { source, output } = focusOf(scene, Math.min(params.step ?? last, last), params.pin);
      return { j: source ?? 1, i: output ?? 0 };
    };
    return {
      params,
      get scene() {
        return need(shown);
      },
      get j() {
        return subject().j;
      },
      get i() {
        return subject().i;
      },
      get output() {
        return need(need(shown).outputs[subject().i]);
      },
      run: (changes) => sceneFor({ ...params, ...NO_CHANGES, ...changes }),
      ask: (kind, query) =>
        remember([params.model, kind, query], () =>
          withEngine("cpu", (client) => client.answer(params.model, kind, query)),
        ),
      update: () => need(training.openedUpdate.value),
      trained() {
        const run = need(training.current.value);
        need(training.ended.value || run.checks.some(({ exact }) => exact >= LEARNED));
        const [update, text] = [
          training.snapshots.value.at(-1) ?? 0,
          params.watch || (run.samples[0]?.source ?? ""),
        ];
        return {
          run,
          scene: remember([run.id, update, text], () => training.sceneAt(update, text)),
        };
      },
    };
  }

  return { fault, retry, sceneFor, stepDataFor };
}
