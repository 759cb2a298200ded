// Our engine, as the page's worker drives it: every event of the trace becomes a JavaScript object.

/**
 * @typedef {object} Run
 * @property {number[]} ids The best output.
 * @property {number[]} rows How many hypotheses each step computed.
 * @property {number} encoderMs
 * @property {number} totalMs
 */

/**
 * @param {string} site
 * @param {string} kind
 * @returns {Promise<any>}
 */
export async function bundle(site, kind) {
  const module = await import(`/${site}/engine-${kind}.js`);
  await module.default();
  return module;
}

/**
 * @param {string} site
 * @param {string} kind
 * @param {string} path The model file's, without its ending.
 * @returns {Promise<import("../../www/src/worker/bindings").Model>}
 */
export async function open(site, kind, path = `${site}/models/de-en-attention`) {
  const engine = await (await bundle(site, kind)).Engine.start();
  const file = await fetch(`/${path}.safetensors`);
  return engine.open(new Uint8Array(await file.arrayBuffer()));
}

/**
 * @param {import("../../www/src/worker/bindings").Model} model
 * @param {string | { photo: Uint8Array }} source
 * @param {number} beam
 * @param {() => void} [afterEvent]
 * @returns {Promise<Run & { tokens: import("../../www/src/protocol/engine").SourceToken[], numbers: number }>}
 */
export async function run(model, source, beam, afterEvent) {
  const started = performance.now();
  const job = model.run(
    /** @type {any} */ ({ beam, ...(typeof source === "string" ? { text: source } : source) }),
  );
  const events = [];
  let encoderMs = 0;
  for (let event = await job.next(); event; event = await job.next()) {
    encoderMs ||= performance.now() - started;
    events.push(event);
    afterEvent?.();
  }
  job.free();
  const totalMs = performance.now() - started;
  return {
    encoderMs,
    totalMs,
    tokens: events.flatMap((event) => ("encoding" in event ? event.encoding.tokens : [])),
    rows: events.flatMap((event) => ("round" in event ? event.round.steps.length : [])),
    ids: events.flatMap((event) => ("ranking" in event ? (event.ranking[0]?.ids ?? []) : [])),
    numbers: numbersIn(events),
  };
}

/**
 * @param {unknown} value
 * @returns {number}
 */
function numbersIn(value) {
  if (value instanceof Float32Array) return value.length;
  return typeof value === "object" && value
    ? Object.values(value).reduce((sum, each) => sum + numbersIn(each), 0)
    : 0;
}
