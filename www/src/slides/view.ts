// What a slide keeps of the page's parameters, and what it needs to show them again.

import { type ParsedFragment, readLink, writeFragment } from "../address/fragment";
import { COMPARED_MODELS, DEFAULTS, FILE, type Params, pick } from "../address/params";
import { isBlank } from "../address/spec";
import { type CourseStep, STEP_PARAMS, stepNamed } from "../lesson/course";
import { modelsOf, takesSentence } from "../lesson/needs";
import { kindNamed } from "../sources/kinds";
import { SETTING_KEYS } from "../train/settings";
import type { Card, Picture } from "./deck";

const RUN = ["text", "model", "weights", "beam", "penalty", "temperature", "seed", "step"] as const;
const TRAINING = [...SETTING_KEYS, "sheet", "watch"] as const;
/** These belong to the reader or to another tab. */
const NOT_TRANSLATE = [
  ...TRAINING.filter((key) => key !== "seed"),
  ...(["tab", "lang", "backend", "present", "handout", "embed"] as const),
  ...(["lesson", "deck", "slide", "other"] as const),
];

/** A step poses its own picture, so only its id and a sentence of the user's are kept. */
export function stepView(step: CourseStep, { text, reference }: Partial<Params> = {}): string {
  const isOwn = takesSentence(step) && text !== (step.params.text ?? DEFAULTS.text);
  const own = isOwn &&
    text &&
    !isBlank(text) && { tab: "lesson", text, ...(reference && { reference }) };
  return String(new URLSearchParams({ lesson: step.id, ...own }));
}

function keptOf(params: Params): Partial<Params> {
  if (params.tab === "train") return pick(params, ["tab", ...TRAINING]);
  if (params.tab !== "compare") return { ...params, ...pick(DEFAULTS, NOT_TRANSLATE) };
  const fourModels = params.other === null && pick(DEFAULTS, ["model", "weights"]);
  return { ...pick(params, ["tab", "other", ...RUN]), ...fourModels };
}

export function viewOf(params: Params): string {
  return params.tab === "lesson"
    ? stepView(stepNamed(params.lesson), params)
    : writeFragment({ ...DEFAULTS, ...keptOf(params) }).slice(1);
}

/** The picture on screen. Without a `card`, it is the largest. */
export function pictureOf(params: Params, card?: Card): Picture {
  const { tab, large, view } = params;
  const isMap = tab === "translate" && large && view !== "teacher" && view !== "deletion";
  const hasOne = tab === "lesson" || tab === "train";
  // An enlarged map has a timeline of its own, so the view says whether it is one.
  const kept = tab === "translate" ? { ...params, large: isMap } : params;
  return { view: viewOf(kept), card: hasOne ? "main" : (card ?? (isMap ? "side" : "main")) };
}

export interface View extends ParsedFragment {
  /** The lesson's step, if the slide is one. */
  step?: CourseStep;
}

/** A view is checked like any link. */
export function readView(view: string): View {
  const link = readLink(view, STEP_PARAMS);
  const { params } = link;
  if (params.tab === "lesson") return { ...link, step: stepNamed(params.lesson) };
  return { ...link, params: { ...DEFAULTS, ...keptOf(params) } };
}

export interface Needs {
  models: string[];
  trains: boolean;
  /** The names of the user's model file and source, which no deck holds. */
  files: string[];
}

export function needsOf(view: string): Needs {
  const { params, step } = readView(view);
  const { tab, model, text, other } = params;
  if (step) return { models: modelsOf(step), trains: step.figure === "train", files: [] };
  if (!view || tab === "train") return { models: [], trains: tab === "train", files: [] };
  return {
    models: tab === "compare" && other === null ? COMPARED_MODELS : [model],
    trains: false,
    files: [
      ...(model.startsWith(FILE) ? [model.slice(FILE.length)] : []),
      ...kindNamed(text).ownFiles(text),
    ],
  };
}
