// Stand-ins for the browser and the WebAssembly. The workers' own code runs, over real message ports.

import { onTestFinished } from "vitest";
import { createEngines } from "../../www/src/engine/engines";
import { createPage } from "../../www/src/page/page";
import { engineApi } from "../../www/src/worker/engine";
import { serve } from "../../www/src/worker/serve";
import { trainerApi } from "../../www/src/worker/trainer";
import { CONFIG } from "./site";

/** The events of a model that says its source in capitals, and attends to each word in turn. */
function* eventsOf({ text }) {
  const words = text.split(" ");
  let end = -1;
  const tokens = words.map((text, id) => {
    const start = end + 1;
    end = start + text.length;
    return { id: id + 4, text, span: [start, end] };
  });
  yield { encoding: { tokens, cells: [], annotations: [], handover: [] } };
  for (const [i, word] of words.entries()) {
    const weights = Float32Array.from(words, (_, j) => Number(i === j));
    const node = {
      id: i + 1,
      parent: i,
      token: { id: i + 4, text: word.toUpperCase() },
      fate: "alive",
    };
    yield {
      round: {
        steps: [{ node: i, attention: { weights }, cells: [], top: [] }],
        nodes: [node],
        beam: [node.id],
      },
    };
  }
  yield { ranking: [{ node: words.length, ids: [], text: text.toUpperCase() }] };
}

class FakeTraining {
  updates = 0;
  facts = () => ({ planned: 1e6 });
  update = () => ({ update: ++this.updates, loss: 1, rows: [] });
  validate = () => ({ loss: 1, exact: 0, samples: [] });
  remember = () => [this.updates];
  model_file = () => Uint8Array.of(1);
  free() {}
}

/**
 * `world` records what the workers did. As a faulty engine would, its `beforeEvent` may throw or wait,
 * and its `onEvent` may change an event.
 */
export function fakeEngines() {
  const world = { workers: [], runs: [], beforeEvent: (_run) => {}, onEvent: (_run, _event) => {} };
  const model = (script, bytes) => ({
    info: () => ({ config: CONFIG, fingerprint: `print-${bytes[0]}`, marks_words: [false, false] }),
    run(spec) {
      const run = { script, text: spec.text, events: 0, freed: false };
      const events = eventsOf(spec);
      world.runs.push(run);
      return {
        async next() {
          await world.beforeEvent(run);
          run.events++;
          const { value } = events.next();
          if (value) world.onEvent(run, value);
          return value;
        },
        free: () => Object.assign(run, { freed: true }),
      };
    },
    free() {},
  });
  const loadEngine = async (script) => ({
    Engine: { start: () => ({ open: (bytes) => model(script, bytes) }) },
  });
  const loadTrainer = async () => ({ task_pairs: () => [["1", "1"]], Training: FakeTraining });
  const engines = createEngines({
    fetch: async () => new Response(Uint8Array.of(0)),
    startWorker(url) {
      const { port1, port2 } = new MessageChannel();
      serve(port2, (page) =>
        url.includes("train") ? trainerApi(loadTrainer) : engineApi(page, loadEngine),
      );
      world.workers.push(Object.assign(port1, { terminate: () => port1.close() }));
      return port1;
    },
  });
  onTestFinished(() => {
    for (const worker of world.workers) worker.terminate();
  });
  return { engines, world };
}

export function fakeAddress(fragment) {
  const entries = [fragment];
  let [at, listener] = [0, null];
  const add = (next) => entries.splice(++at, Infinity, next);
  return {
    entries,
    read: () => entries[at],
    replace: (next) => entries.splice(at, 1, next),
    push(previous, next) {
      entries[at] = previous;
      add(next);
    },
    onChange(listen) {
      listener = listen;
    },
    /** Back is -1, and Forward is 1. */
    go(by) {
      at += by;
      listener(true);
    },
    paste(link) {
      add(link);
      listener(false);
    },
  };
}

export function fakeStorage() {
  const [runs, settings] = [new Map(), new Map()];
  return {
    runs: {
      all: async () => [...runs.values()],
      get: async (id) => runs.get(id),
      put: async (run) => runs.set(run.id, run),
      delete: async (id) => runs.delete(id),
      onChange() {},
    },
    get: (key) => settings.get(key),
    set: (key, value) => settings.set(key, value),
  };
}

export function fakePage(fragment = "", storage = fakeStorage()) {
  const [address, { engines, world }] = [fakeAddress(fragment), fakeEngines()];
  const page = createPage({ address, engines, storage, languages: ["en"], recorded: null });
  const key = (name) => new URLSearchParams(address.read().slice(1)).get(name);
  return { page, ...page.tabs, address, world, key };
}
