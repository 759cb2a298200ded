// The page's state, and its spelling in a URL's fragment. A key's meaning never changes.

import { BACKENDS, type Backend } from "../engine/choice";

export const DEFAULT_MODEL = "de-en-attention";
export const MAX_BEAM = 10;
export const PANELS = ["alignment", "states"] as const;

/** A source token, an output token, or the weight between the two. Both count from 0. */
export interface Place {
  source?: number;
  output?: number;
}

export function samePlace(a: Place | null, b: Place | null): boolean {
  return a?.source === b?.source && a?.output === b?.output;
}

export interface Link {
  text: string;
  model: string;
  beam: number;
  /** The timeline's stop, or `null` for the last. */
  step: number | null;
  backend: Backend;
  /** The fingerprint of the model with which the link was made. */
  weights: string | null;
  /** The side panel, or `null` for the one that suits the model. */
  panel: (typeof PANELS)[number] | null;
  pin: Place | null;
}

export const DEFAULTS: Link = {
  text: "Ich habe gestern ein Buch gelesen.",
  model: DEFAULT_MODEL,
  beam: 1,
  step: null,
  backend: "auto",
  weights: null,
  panel: null,
  pin: null,
};

/** How one key is spelled. `read` gives `undefined` for what it cannot read. */
interface Codec<Value> {
  read(text: string): Value | undefined;
  write(value: NonNullable<Value>): string;
}

const verbatim: Codec<string> = { read: (text) => text, write: String };

function integer(least: number, most: number): Codec<number> {
  const fits = (value: number): boolean => value >= least && value <= most;
  return {
    read: (text) => (/^\s*\d+\s*$/.test(text) && fits(+text) ? +text : undefined),
    write: String,
  };
}

function oneOf<Value extends string>(values: readonly Value[]): Codec<Value> {
  return {
    read: (text) => values.find((each) => each === text.trim().toLowerCase()),
    write: String,
  };
}

/** `x3` is source token 3, `y1` is output token 1, and `x3y1` is the weight between them. */
const place: Codec<Place> = {
  read(text) {
    const [, source, output] = /^(?:x(\d+))?(?:y(\d+))?$/.exec(text) ?? [];
    if (!source && !output) return undefined;
    return { ...(source && { source: +source }), ...(output && { output: +output }) };
  },
  write: ({ source, output }) =>
    (source === undefined ? "" : `x${source}`) + (output === undefined ? "" : `y${output}`),
};

function codecs(models: readonly string[]): { [Key in keyof Link]: Codec<Link[Key]> } {
  return {
    text: verbatim,
    model: oneOf(models),
    beam: integer(1, MAX_BEAM),
    step: integer(0, Number.MAX_SAFE_INTEGER),
    backend: oneOf(BACKENDS),
    weights: verbatim,
    panel: oneOf(PANELS),
    pin: place,
  };
}

export interface Reading {
  link: Link;
  /** Each `key=value` that could not be read, and so has its default. */
  unread: string[];
}

/** Unknown keys are ignored. */
export function readLink(fragment: string, models: readonly string[]): Reading {
  const given = new URLSearchParams(fragment.replace(/^#/, ""));
  const reading: Reading = { link: { ...DEFAULTS }, unread: [] };
  for (const [key, codec] of Object.entries(codecs(models))) {
    const text = given.get(key);
    if (text === null) continue;
    const value = codec.read(text);
    if (value === undefined) reading.unread.push(`${key}=${text}`);
    else Object.assign(reading.link, { [key]: value });
  }
  return reading;
}

/** The text and the model are always written; any other key only where it is not the default. */
export function writeLink(link: Link): string {
  const written = new URLSearchParams();
  for (const [key, codec] of Object.entries(codecs([])) as [keyof Link, Codec<unknown>][]) {
    const value = link[key];
    if (value === null) continue;
    if (key === "text" || key === "model" || value !== DEFAULTS[key]) {
      written.set(key, codec.write(value));
    }
  }
  return `#${written}`;
}
