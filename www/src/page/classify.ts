// What a file is. Its contents decide. Its name counts only where they say nothing, as in a damaged file.

import { MAX_MODEL_BYTES } from "../protocol/engine";
import { isDeckFile } from "../slides/file";

export type FileKind =
  /** A model file of Unrolled. */
  | "model"
  /** What `unrolled train` goes on from. */
  | "checkpoint"
  /** The tensors of a PyTorch model. */
  | "weights"
  /** A part of a model that `transformers` saved. */
  | "pretrained"
  | "vocabulary"
  | "trace"
  | "deck"
  /** Any other JSON, or what is named so. */
  | "json"
  | "picture"
  /** Pairs in columns, or anything gzipped. */
  | "table"
  | "text"
  | "workbook"
  | "document"
  | "archive"
  | "empty"
  | "unknown";

type Rules = [RegExp, FileKind][];

/** So many bytes are looked at, and all of a safetensors header or a JSON text. */
const START = 1 << 16;

/** The tensors' names in T5, and in Marian. */
const PRETRAINED = /encoder\.block\.0\.layer\.|model\.encoder\.layers\.0\.self_attn\.k_proj/;
/** An imported model needs this token, so every vocabulary has it. */
const END_TOKEN = /^[<[]?(eos|\/s|end)[>\]]?\r?$/im;
/** Where the tutorials' vocabulary objects keep their tokens. */
const TOKEN_FIELD = /^(index2word|word2index|itos|stoi|idx_to_token|token_to_idx)$/;

/** These match a file's start in hexadecimal. A zip is not among them, since it holds many things. */
const SIGNATURES: Rules = [
  // JPEG, PNG, GIF and WebP.
  [/^(ffd8ff|89504e47|474946383[79]61|52494646.{8}57454250)/, "picture"],
  // `torch.save` before version 1.6 begins with a pickle of this number.
  [/^800.(95.{16})?8a0a6cfc9c46f9206aa85019/, "weights"],
  // `%PDF-`
  [/^255044462d/, "document"],
  // 7-Zip and RAR.
  [/^(377abcaf271c|526172211a07)/, "archive"],
];

/** The names of a zip's entries stand in it as they are. */
const ZIP_ENTRIES: Rules = [
  [/^.{30}[^/]*\/data\.pkl/s, "weights"],
  [/xl\/(_rels\/)?work(book|sheets)|opendocument\.spreadsheet|collection\.anki2/, "workbook"],
  [/word\/(_rels\/)?document|ppt\/(_rels|slides)|opendocument\.(text|presentation)/, "document"],
];

const NAMES: Rules = [
  [/\.safetensors$/i, "model"],
  [/\.(pth?|bin|ckpt)(\.tar)?$/i, "weights"],
  [/\.spm$|^spiece\.model$/i, "pretrained"],
  [/\.vocab$/i, "vocabulary"],
  [/\.(jpe?g|png|webp|avif|hei[cf])$/i, "picture"],
  [/\.(xlsx?|ods|numbers|apkg)$/i, "workbook"],
  [/\.(docx?|pptx?|odt|rtf)$/i, "document"],
  [/\.(zip|tar|tgz|tar\.gz|xz|bz2)$/i, "archive"],
  [/\.(tsv|csv|gz)$/i, "table"],
];

const firstOf = (rules: Rules, text: string): FileKind | undefined =>
  rules.find(([pattern]) => pattern.test(text))?.[1];

async function jsonIn(blob: Blob): Promise<object | undefined> {
  if (blob.size > MAX_MODEL_BYTES) return undefined;
  const json: unknown = await new Response(blob).json().catch(() => undefined);
  return json instanceof Object ? json : undefined;
}

/** A safetensors file is the length of its header in 8 bytes, the header as JSON, and the tensors. */
async function ofSafetensors(file: File, start: Uint8Array): Promise<FileKind | undefined> {
  if (start[8] !== "{".charCodeAt(0)) return undefined;
  const length = Number(new DataView(start.buffer).getBigUint64(0, true));
  const header = length < file.size && (await jsonIn(file.slice(8, 8 + length)));
  if (!header) return undefined;
  const metadata = Object("__metadata__" in header && header.__metadata__);
  if ("unrolled_format" in metadata) return "model";
  if ("unrolled_checkpoint" in metadata) return "checkpoint";
  return PRETRAINED.test(Object.keys(header).join()) ? "pretrained" : "weights";
}

function ofJson(json: object): FileKind {
  if ("unrolled_trace" in json) return "trace";
  if ("model_type" in json && typeof json.model_type === "string") return "pretrained";
  const [keys, values] = [Object.keys(json), Object.values(json)];
  const mapsToIds = values.every(Number.isInteger);
  // A list has such keys too.
  const mapsFromIds = keys.every((key) => /^\d+$/.test(key));
  const isFlat = values.length > 1 && values.every((value) => !(value instanceof Object));
  const listsTokens = isFlat && (mapsToIds || mapsFromIds);
  return listsTokens || keys.some((key) => TOKEN_FIELD.test(key)) ? "vocabulary" : "json";
}

function ofText(text: string): FileKind {
  const lines = text.split(/[\r\n]+/).filter(Boolean);
  const most = (pattern: RegExp): boolean =>
    2 * lines.filter((line) => pattern.test(line)).length > lines.length;
  if (most(/\S\t+\S/)) return "table";
  return END_TOKEN.test(text) && most(/^\S+$/) ? "vocabulary" : "text";
}

export async function classify(file: File): Promise<FileKind> {
  if (file.size === 0) return "empty";
  const start = new Uint8Array(await file.slice(0, START).arrayBuffer());
  const hex = Array.from(start.subarray(0, 32), (byte) => byte.toString(16).padStart(2, "0"));
  const signature = hex.join("");
  const raw = new TextDecoder("latin1").decode(start);
  const named = file.type.startsWith("image/") ? "picture" : firstOf(NAMES, file.name);

  const signed = signature.startsWith("504b0304")
    ? (firstOf(ZIP_ENTRIES, raw) ?? named ?? "archive")
    : firstOf(SIGNATURES, signature);
  if (signed) return signed === "weights" && PRETRAINED.test(raw) ? "pretrained" : signed;

  const tensors = await ofSafetensors(file, start);
  if (tensors) return tensors;
  if (await isDeckFile(file)) return "deck";
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[signature.slice(0, 4)];
  const text = new TextDecoder(encoding).decode(start);
  const json = /^\s*[{[]/.test(text) && (await jsonIn(file));
  if (json) return ofJson(json);
  if (/\.json$/i.test(file.name)) return "json";
  // UTF-16 without its mark has zeros too, and the reader of pairs says so.
  const isText = !text.includes("\0") || /\.txt$/i.test(file.name);
  // Sentences in Portuguese have the extension of PyTorch's weights.
  if (named && !(isText && named === "weights")) return named;
  return isText ? ofText(text) : "unknown";
}
