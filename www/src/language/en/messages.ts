// Faults and remarks in English.

import type { Catalogue, Message } from "../catalogue";

/** These begin with a file's name, which keeps its case. */
const NAMED: Message["code"][] = ["file_not_opened"];

export function sentence(clause: string, { code }: Message): string {
  const first = NAMED.includes(code) ? clause.charAt(0) : clause.charAt(0).toUpperCase();
  return first + clause.slice(1) + (clause.endsWith(".") ? "" : ".");
}

export const MESSAGES: Catalogue = {
  // A run
  empty_text: "there is nothing to translate",
  too_many_characters: ({ count, limit }) =>
    `the text has ${count} characters, and the limit is ${limit}`,
  too_many_tokens: ({ count, limit }) => `the text has ${count} tokens, and the limit is ${limit}`,
  beam_width: ({ width, limit }) => `the beam's width is ${width}, and must be from 1 to ${limit}`,
  in_other_sentence: ({ cause }) => `in the other sentence, ${cause}`,
  tokenizer: ({ detail }) => `the tokenizer failed: ${detail}`,
  overflow: "the model's numbers overflowed, so no token has a probability",
  device: ({ detail }) => `the device failed: ${detail}`,
  length_penalty: "the length penalty must be a number",
  temperature: "the temperature must be from 0.001 to 1000",
  attention_weight: "an attention weight must be from 0 to 1",
  forced_token: "a forced token is not one that this model can put out",
  all_hidden: "attention needs one source token that is not hidden",

  // A query
  malformed: ({ detail }) => `the engine cannot read the request (${detail})`,
  in_reference: ({ cause }) => `in the reference, ${cause}`,
  no_such_token: "the vocabulary has no such token",
  no_such_unit: "the model has no such unit",
  no_such_score: "the model has no such attention score",
  unequal_vectors: "a projection needs vectors of one size",
  not_deletable: "only a token between <sos> and <eos> can be deleted",

  // A model file
  model_file: ({ cause }) => `this is not a usable model file: ${cause}`,
  file_too_large: ({ mib }) => `it is over the limit of ${mib} MiB`,
  file_cut_off: "it is not as long as its header says, so it may have been cut off",
  not_safetensors: ({ detail }) => `it is not a safetensors file (${detail})`,
  metadata_missing: ({ key }) => `its metadata has no \`${key}\``,
  metadata_unreadable: ({ key, detail }) => `its \`${key}\` cannot be read (${detail})`,
  unknown_format: ({ format, newest }) =>
    `it has format ${format}, and this version reads formats up to ${newest}`,
  size_too_small: ({ name, size, least }) =>
    `its \`${name}\` is ${size}, and must be at least ${least}`,
  size_too_large: ({ name, size }) => `its \`${name}\` is ${size}, more than the file can hold`,
  unknown_config_key: ({ key }) =>
    `its \`config\` has the key \`${key}\`, which this version does not know`,
  bad_options: ({ cause }) => `in its \`config\`, ${cause}`,
  needs_attention: ({ option }) => `\`${option}\` needs \`context\` to be \`attention\``,
  input_feeding_needs_after: "`input_feeding` needs `attends` to be `after`",
  tied_sizes_differ: "its output layer is tied, but `hidden` and `embedding` differ",
  tensor_missing: ({ name }) => `the tensor \`${name}\` is missing`,
  tensor_shape: ({ name, found, expected }) =>
    `the tensor \`${name}\` is [${found.join(", ")}], and should be [${expected.join(", ")}]`,
  tensor_type: ({ name, found }) => `the tensor \`${name}\` is ${found}, and should be F32`,
  tensor_not_finite: ({ name }) => `the tensor \`${name}\` holds a NaN or an infinity`,
  tensor_unused: ({ name }) => `its \`config\` has no place for the tensor \`${name}\``,
  bad_tokenizer: ({ key, cause }) => `its \`${key}\` ${cause}`,

  // A file of pairs
  pairs: ({ detail }) => detail,
  pairs_too_large: ({ mib }) =>
    `the page takes up to ${mib} MiB of pairs; “unrolled train” takes more`,
  too_many_pairs: ({ count, limit }) =>
    `these are ${count} pairs, and the page takes up to ${limit}; “unrolled train” takes more`,

  // Training
  layer_count: ({ limit }) => `\`layers\` must be from 1 to ${limit}`,
  layer_size: ({ limit }) => `\`embedding\` and \`hidden\` must be from 1 to ${limit}`,
  tied_needs_equal_sizes:
    "a tied model without a context needs `embedding` and `hidden` to be equal",
  vocab_size: "`vocab` must be over 4",
  max_tokens: ({ limit }) => `\`max_tokens\` must be from 1 to ${limit}`,
  updates_and_epochs: "give `updates` or `epochs`, and not both",
  no_updates: "`updates` and `epochs` must be at least 1",
  batch_tokens: "`batch_tokens` must be from 1 to 100,000",
  rate_or_clip: "`rate` and `clip` must be over 0",
  regularisation: "`dropout`, `label_smoothing` and `weight_decay` must be from 0 to under 1",
  teacher_forcing: "`teacher_forcing` must be from 0 to 1",
  forget_bias: "`forget_bias` must be a number",
  model_too_large: "the model would be over the limit on a model file's size",
  too_few_pairs:
    "training needs at least two pairs with different sources, and within the limit on tokens",
  diverged: ({ update }) =>
    `the loss stopped being finite after update ${update}, so training ended with the last good weights; try a lower learning rate`,
  trainer_stopped: "the trainer stopped; the run keeps the weights that were last saved",
  trainer_not_downloaded: "the trainer could not be downloaded; try again",

  // Workers and downloads
  unexpected: ({ detail }) => detail,
  engine_stopped: ({ cause }) => `the engine stopped: ${cause}`,
  no_answer: "it no longer answers",
  script_not_loaded: "its script did not load",
  gpu_lost: "the GPU was lost",
  no_such_model: ({ model }) => `there is no model ${model}`,
  model_not_opened: ({ model, cause }) => `the model ${model} did not open: ${cause}`,
  model_not_downloaded: ({ model, cause }) =>
    `the model ${model} could not be downloaded: ${cause}`,
  server_status: ({ status }) => `the server answered ${status}`,
  connection_failed: "the connection failed",

  // Opening and saving
  file_not_opened: ({ file, cause }) => `${file} was not opened: ${cause}`,
  not_a_trace: "it is not a trace that this version reads",
  picture_failed: ({ cause }) => `the picture could not be made: ${cause}`,

  // Working offline
  not_all_fetched: ({ cause }) => `not everything was fetched: ${cause}`,
  storage_full: "the browser's storage is full",
  fetch_failed: "the connection failed, or the server has another version",
};
