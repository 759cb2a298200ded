// Faults and remarks in English.

import { type Catalogue, type Message, PASTED } from "../catalogue";

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
const at = (count: number, line: number): string =>
  `${count === 1 ? "" : "the first "}at line ${line}`;

const ORIGINS = {
  official: "the official PyTorch tutorial",
  bentrevett: "bentrevett/pytorch-seq2seq",
  d2l: "Dive into Deep Learning",
  earlier_d2l: "Dive into Deep Learning before version 1.0",
};
const SUPPORTED =
  "Unrolled imports the official PyTorch tutorial's GRU, with or without its attention (Wa, Ua, Va); the three recurrent models of bentrevett/pytorch-seq2seq; and the seq2seq and Bahdanau models of Dive into Deep Learning";

/** These begin with a file's name, which keeps its case. */
const NAMED: Message["code"][] = [
  "in_file",
  "unequal_lines",
  "two_tables",
  "file_not_opened",
  "unreadable_weights",
  "unreadable_vocabulary",
  "vocabulary_rows",
  "id_without_token",
  "token_twice",
  "no_special_token",
];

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
  no_token: ({ word }) => `the model has no token for “${word}”, and none for unknown words`,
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
  not_deletable: "a token that marks the start or the end cannot be deleted",

  // A model file
  model_file: ({ cause }) => `this is not a usable model file: ${cause}`,
  file_too_large: ({ mib }) => `it is over the limit of ${mib} MiB`,
  file_cut_off: "it is not as long as its header says, so it may have been cut off",
  not_safetensors: ({ detail }) => `it is not a safetensors file (${detail})`,
  metadata_missing: ({ key }) => `its metadata has no \`${key}\``,
  metadata_unreadable: ({ key, detail }) => `its \`${key}\` cannot be read (${detail})`,
  unknown_format: ({ format, newest }) =>
    `it has format ${format}, and this version reads formats up to ${newest}`,
  bad_tokenizer: ({ key, cause }) => `its \`${key}\` cannot be used: ${cause}`,
  size_too_small: ({ name, size, least }) =>
    `its \`${name}\` is ${size}, and must be at least ${least}`,
  size_too_large: ({ name, size }) => `its \`${name}\` is ${size}, more than the file can hold`,
  unknown_config_key: ({ key }) =>
    `its \`config\` has the key \`${key}\`, which this version does not know`,
  bad_options: ({ cause }) => `in its \`config\`, ${cause}`,
  needs_attention: ({ option }) => `\`${option}\` needs \`context\` to be \`attention\``,
  needs_transformer: ({ option }) => `\`${option}\` needs \`cell\` to be \`transformer\``,
  not_for_transformer: ({ option }) => `a Transformer cannot have this value of \`${option}\``,
  needs_t5: ({ option }) => `\`${option}\` needs \`form\` to be \`t5\``,
  heads_do_not_divide: "`embedding` must be a multiple of `heads`, unless `head_size` is given",
  buckets: "`buckets` must be at least 4, and `max_distance` over half of `buckets`",
  needs_one_vocabulary:
    "`copies` and `shared` need both tokenizers to have the same tokens and ids",
  input_feeding_needs_after: "`input_feeding` needs `attends` to be `after`",
  not_together: ({ option, other }) => `\`${option}\` cannot go with this value of \`${other}\``,
  padded_length: ({ limit }) => `the length to which sources are padded must be from 1 to ${limit}`,
  tied_sizes_differ: "its output layer is tied, but `hidden` and `embedding` differ",
  tensor_missing: ({ name }) => `the tensor \`${name}\` is missing`,
  tensor_shape: ({ name, found, expected }) =>
    `the tensor \`${name}\` is [${found.join(", ")}], and should be [${expected.join(", ")}]`,
  tensor_type: ({ name, found }) => `the tensor \`${name}\` is ${found}, and should be F32`,
  tensor_not_finite: ({ name }) => `the tensor \`${name}\` holds a NaN or an infinity`,
  tensor_unused: ({ name }) => `its \`config\` has no place for the tensor \`${name}\``,
  invalid_tokenizer: ({ detail }) => `it is not a valid tokenizer (${detail})`,
  malformed_tokenizer_part: ({ part }) => `its \`${part}\` is malformed`,
  vocabulary_size: ({ found, expected }) =>
    `it has ${counted(found, "token")}, but the model has ${expected}`,
  missing_token_id: ({ id }) => `it has no token with the id ${id}`,

  // A PyTorch model
  unreadable_weights: ({ file, detail }) => `${file} cannot be read as a state_dict (${detail})`,
  weights_too_large: ({ mib, limit }) =>
    `the model's numbers take ${mib} MiB, and the limit is ${limit} MiB`,
  lora_adapter:
    "these weights have a LoRA adapter; merge it into its model with `merge_and_unload()`, and save the result",
  unknown_model: ({ found }) =>
    `this model is not one that Unrolled knows: it has ${found}. ${SUPPORTED}`,
  fixed_length_attention: `this is the PyTorch tutorial's older decoder, whose \`attn\` and \`attn_combine\` weigh a fixed number of positions. ${SUPPORTED}`,
  extra_tensor: ({ origin, name }) =>
    `this is like the model of ${ORIGINS[origin]}, but it also has \`${name}\`. ${SUPPORTED}`,
  other_wiring: ({ origin, cause }) =>
    `this is like the model of ${ORIGINS[origin]}, but ${cause}. ${SUPPORTED}`,
  several_models: ({ prefixes }) =>
    `it holds several models, under ${JSON.stringify(prefixes)}; save one alone`,
  no_encoder: "these are a decoder's weights; now add the encoder's",
  no_decoder: "these are an encoder's weights; now add the decoder's",
  no_padding: ({ origin }) =>
    `the model of ${ORIGINS[origin]} reads a source without padding, so it takes no length for that`,
  needs_vocabularies:
    "these PyTorch weights need two vocabularies; now add the source's and the target's, as .json or .txt",
  which_vocabulary: ({ first, second }) =>
    `it is not clear which of ${first} and ${second} is the source's vocabulary; put “source” or “target” in their names`,
  unreadable_vocabulary: ({ file, detail }) =>
    `${file} is not a vocabulary (${detail}); give one token a line in UTF-8, or in a .json file a list of tokens or a map between tokens and ids`,
  vocabulary_rows: ({ file, tokens, table, rows }) =>
    `${file} lists ${counted(tokens, "token")}, but \`${table}\` has ${counted(rows, "row")}`,
  id_without_token: ({ file, id }) => `${file} has no token with the id ${id}`,
  token_twice: ({ file, token }) => `${file} lists ${JSON.stringify(token)} twice`,
  no_special_token: ({ file, token }) => `${file} has no ${token}`,

  // A file of pairs
  in_file: ({ file, cause }) => `${file === PASTED ? "The pasted text" : file}: ${cause}`,
  file_count: "give one table, or two aligned files",
  unreadable_file: ({ detail }) => `it cannot be read (${detail})`,
  broken_gzip: ({ detail }) => `it cannot be unzipped (${detail})`,
  too_much_text: ({ mib }) => `it holds over ${mib} MiB of text`,
  line_too_long: ({ line, kib }) => `line ${line} is over the limit of ${kib} KiB`,
  not_utf8: ({ line }) =>
    `line ${line} is not UTF-8; save the file as UTF-8 text, or in Excel as “CSV UTF-8”`,
  workbook:
    "it is a workbook or an archive, not text; in Excel, save the sheet as “CSV UTF-8”, or in Anki, export “Notes in Plain Text”",
  unequal_lines: ({ first, first_lines, second, second_lines, line }) =>
    `${first} has ${counted(first_lines, "line")} and ${second} has ${second_lines}, so line ${line} has no partner`,
  two_tables: ({ first, second }) =>
    `${first} and ${second} are both tables of pairs; give one of them, or join them`,
  plain_text:
    "it looks like plain text, not a table; give the file of its translations with it, or say which separator divides its columns",
  ambiguous_separator:
    "commas and semicolons divide its rows equally well; say which is the separator",
  open_quote: ({ line }) =>
    `line ${line} opens a quote and does not close it; close it or remove it`,
  no_pairs: ({ source_column, target_column }) =>
    `no row has text in columns ${source_column} and ${target_column}; a row needs a source and a target, with a tab, a comma or a semicolon between them`,
  pairs_too_large: ({ mib }) =>
    `the page takes up to ${mib} MiB of pairs; “unrolled train” takes more`,
  too_many_pairs: ({ count, limit }) =>
    `these are ${count} pairs, and the page takes up to ${limit}; “unrolled train” takes more`,

  // Remarks on how a table was read
  numbering_column: ({ source_column, target_column }) =>
    `column 1 seems to number the rows, so the pairs come from columns ${source_column} and ${target_column}`,
  header: ({ line }) => `line ${line} names the columns, so the pairs start below it`,
  skipped_one_sided: ({ count, line }) =>
    `skipped ${counted(count, "row")} without both a source and a target, ${at(count, line)}`,
  skipped_extra_fields: ({ count, line }) =>
    `skipped ${counted(count, "row")} with more fields than the other rows, ${at(count, line)}`,
  skipped_comments: ({ count, line }) =>
    `skipped ${counted(count, "comment")} starting with #, ${at(count, line)}`,
  skipped_too_long: ({ count, kib, line }) =>
    `skipped ${counted(count, "row")} of over ${kib} KiB, ${at(count, line)}`,
  carriage_return: ({ line }) =>
    `line ${line} has a carriage return inside it, which was read as a space`,
  spreadsheet_quotes: ({ line }) =>
    `line ${line} is quoted as a spreadsheet would quote it, but other lines are not, so all quotes were kept as text`,

  // Training
  layer_count: ({ limit }) => `\`layers\` must be from 1 to ${limit}`,
  layer_size: ({ limit }) => `\`embedding\` and \`hidden\` must be from 1 to ${limit}`,
  setting_size: ({ name, limit }) => `\`${name}\` must be from 1 to ${limit}`,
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
  cannot_resume: ({ number }) =>
    `run ${number} cannot go on, since its stored pairs or checkpoint are missing or do not fit; its model still opens`,
  trainer_not_downloaded: "the trainer could not be downloaded; try again",

  // Workers and downloads
  unexpected: ({ detail }) => detail,
  engine_stopped: ({ cause }) => `the engine stopped: ${cause}`,
  no_answer: "it no longer answers",
  script_not_loaded: "its script did not load",
  gpu_differs: "its numbers for a warm-up sentence were not the CPU's",
  gpu_lost: "the GPU was lost",
  no_such_model: ({ model }) => `there is no model ${model}`,
  model_not_opened: ({ model, cause }) => `the model ${model} did not open: ${cause}`,
  model_not_downloaded: ({ model, cause }) =>
    `the model ${model} could not be downloaded: ${cause}`,
  server_status: ({ status }) => `the server answered ${status}`,
  connection_failed: "the connection failed",

  // Opening and saving
  file_not_opened: ({ file, cause }) => `${file} was not opened: ${cause}`,
  needs_photo: "this model describes photos, and reads no text",
  needs_text: "this model reads text, and no photos",
  photo_size: "a photo must have 224 × 224 pixels, of three bytes each",
  not_for_photos: ({ option }) => `a model for photos cannot have this value of \`${option}\``,
  not_a_picture:
    "it is damaged, or not a picture that this browser can read. Every browser reads JPEG, PNG and WebP",
  picture_cut_short: "the file is cut short; copy or download it again",
  too_many_pixels: ({ width, height, megapixels }) =>
    `it has ${width} × ${height} pixels, and the limit is ${megapixels} megapixels; save a smaller copy`,
  no_such_photo: ({ file }) =>
    `this link needs the photo ${file}. A link does not hold a photo, and this browser does not have it`,
  photo_not_downloaded: "the photo could not be downloaded",
  no_photo_model:
    "this site cannot describe photos, because the Hugging Face Hub, which has the encoder, could not be reached when the site was built",
  not_a_trace: "it is not a trace that this version reads",
  picture_failed: ({ cause }) => `the picture could not be made: ${cause}`,

  // Working offline
  not_all_fetched: ({ cause }) => `not everything was fetched: ${cause}`,
  storage_full: "the browser's storage is full",
  fetch_failed: "the connection failed, or the server has another version",

  // Slides
  deck_link_not_opened: ({ cause }) => `the deck in this link was not opened: ${cause}`,
  not_a_deck: "it is not a deck of slides",
  deck_damaged: "it is damaged or cut short. Ask for it again",
  deck_newer: "it was made with a newer version of Unrolled",
  deck_too_large: ({ mib }) => `a deck may have at most ${mib} MiB`,
  too_many_slides: ({ most }) => `a deck may have at most ${most} slides`,
  slide_too_long: ({ key, most }) =>
    `a slide's ${key === "view" ? "picture, as a link," : key} may have at most ${most} characters`,
};
