// The files of a made-up site. In unit tests they stand where the build's list does.

export const CONFIG = {
  cell: "gru",
  layers: 1,
  hidden: 2,
  bidirectional: false,
  context: "attention",
  target_vocab: 100,
};

const files = (name) => ({ script: `engine-${name}.js`, wasm: `engine-${name}.wasm` });

export const ASSETS = {
  worker: "worker.js",
  engines: { cpu: files("cpu"), webgpu: files("webgpu") },
  trainer: { worker: "worker-train.js", ...files("train") },
  models: [
    "de-en",
    "de-en-attention",
    "de-en-fixed",
    "de-en-plain",
    "de-en-transformer",
    "en-de-attention",
  ].map((name) => ({
    name,
    url: `models/${name}`,
    bytes: 1,
    config: CONFIG,
    card: { languages: name.split("-", 2) },
  })),
  added: [],
  describers: [
    {
      name: "photo-en",
      url: "photos/photo-en",
      bytes: 1,
      config: { ...CONFIG, photo: {} },
      card: { languages: ["photo", "en"] },
    },
  ],
  glosses: {},
  detector: "detector.js",
  later: [],
};
