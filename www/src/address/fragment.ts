// Reading and writing the parameters in a URL's fragment.

import { MODEL_NAMES, siteModel } from "../engine/catalogue";
import { MAX_LINK } from "../protocol/engine";
import { suitedTo } from "../sources/kinds";
import { type Codec, forced, oneOf } from "./codecs";
import { ATTENTION_MODEL, DEFAULTS, FILE, PARAMS, type Params } from "./params";

/** The parameters of each of the lesson's steps, by its id, in the lesson's order. */
export type StepParams = ReadonlyMap<string, Partial<Params>>;

/** `view=beam` stands for the search tree, with a beam of 5 unless the link gives a width. */
const isBeam = (view = ""): boolean => view.trim().toLowerCase() === "beam";
const WIDE = { beam: 5 };

const NOT_CONTENT = ["tab", "lang", "backend", "deck", "slide"];

type Reader = (text: string) => unknown;

/**
 * The keys that take more than their codec can know: the site's models, the lesson's steps, an
 * alias.
 */
function specialReaders(
  models: readonly string[],
  steps: StepParams,
): Partial<Record<string, Reader>> {
  return {
    model: (text) => (text.startsWith(FILE) ? text : oneOf(models).read(text)),
    lesson: oneOf([...steps.keys()]).read,
    view: (text) => (isBeam(text) ? "search" : PARAMS.view.codec.read(text)),
  };
}

export interface UnusedParts {
  /** Each `key=value` that could not be read whole. */
  unread: string[];
  /** The link was over the limit, and none of it was read. */
  tooLong?: true;
}

export interface ParsedFragment extends UnusedParts {
  params: Params;
  /** The link names nothing to show, apart from a tab. */
  bare?: true;
}

/** The pairs of a fragment, after undoing what mail programs and web editors do to links. */
function pairsOf(fragment: string): Map<string, string> {
  let query = fragment.replace(/^[#?]+/, "");
  if (!query.includes("=")) query = new URLSearchParams(`=${query}`).get("") ?? "";
  const pairs = [...new URLSearchParams(query.replace(/&(amp;)+/gi, "&"))];
  return new Map(pairs.reverse().map(([key, value]) => [key.trim().toLowerCase(), value]));
}

const hasTokenIds = ({ force = [], attend = [], hypothesis = [] }: Partial<Params>): boolean =>
  force.length + attend.length + hypothesis.length > 0;

/**
 * Unknown keys are ignored. A link that has no `text` gets an example that its model reads, and in
 * the lesson it starts from its step's parameters.
 */
export function readFragment(
  fragment: string,
  models: readonly string[],
  steps: StepParams = new Map(),
): ParsedFragment {
  if (fragment.length > MAX_LINK) return { params: DEFAULTS, unread: [], tooLong: true };
  const given = pairsOf(fragment);
  const found: Partial<Params> = isBeam(given.get("view")) ? { ...WIDE } : {};
  const unread: string[] = [];
  const special = specialReaders(models, steps);
  for (const [key, { codec }] of Object.entries(PARAMS)) {
    const text = given.get(key);
    if (text === undefined) continue;
    // A link that was cut off may end in half a character.
    const whole = /%(25)?EF%(25)?BF%(25)?BD/i.test(fragment)
      ? text
      : text.replace(/\uFFFD+(%\w?)?/g, "");
    const value = (special[key] ?? codec.read)(whole);
    if (value === undefined || whole !== text) unread.push(`${key}=${text}`);
    if (value !== undefined) Object.assign(found, { [key]: value });
  }
  if (found.deck !== undefined) found.tab ??= "slides";
  const inLesson =
    given.has("lesson") ||
    found.tab === "lesson" ||
    (!found.tab && (found.present || found.handout));
  const [first] = steps.values();
  const step = inLesson && !given.has("text") ? (steps.get(found.lesson ?? "") ?? first) : {};
  const unnamed = hasTokenIds(found) && { model: ATTENTION_MODEL };
  const params = { ...DEFAULTS, ...unnamed, ...step, ...found };
  const comparesModels = params.tab === "compare" && params.other === null;
  const model = siteModel(comparesModels ? DEFAULTS.model : params.model);
  if (model?.card && !given.has("text")) params.text = suitedTo(model, params.text);
  const bare = Object.keys(PARAMS).every((key) => !given.has(key) || NOT_CONTENT.includes(key));
  return { params, unread, ...(bare && { bare }) };
}

/** Reads a link for this site's models. A forced token that the model lacks is left out. */
export function readLink(fragment: string, steps: StepParams): ParsedFragment {
  const { params, unread, ...rest } = readFragment(fragment, MODEL_NAMES, steps);
  const vocabulary = siteModel(params.model)?.abilities.target.vocabulary ?? Infinity;
  const force = params.force.filter(({ tokens }) => tokens.every((id) => id < vocabulary));
  const lost = params.force
    .filter((each) => !force.includes(each))
    .map((each) => `force=${forced.write(each)}`);
  return { ...rest, params: { ...params, force }, unread: [...unread, ...lost] };
}

/** The text and the model are always written; any other key only where it is not the default. */
export function writeFragment(params: Params): string {
  const written = new URLSearchParams();
  for (const key of Object.keys(PARAMS) as (keyof Params)[]) {
    const { write }: Codec<unknown> = PARAMS[key].codec;
    const [value, usual] = [params[key], DEFAULTS[key]];
    if (value === null) continue;
    if (key === "text" || key === "model" || usual === null || write(value) !== write(usual)) {
      written.set(key, write(value));
    }
  }
  return `#${written}`;
}
