// The word tables for automatic glosses, and the language detector. Each is fetched on first use.

import { signal } from "@preact/signals";
import { tsvParseRows } from "d3-dsv";
import type { Detector } from "../language/guess";
import type { WordTable } from "../trace/glosses";
import { assetUrl, DETECTOR, GLOSSES } from "./catalogue";
import type { ModelFiles } from "./downloads";
import type { Platform } from "./platform";

export interface Dictionaries {
  /**
   * The tables that lead from one language to another, or `null` if there are none. The list is
   * empty until they have arrived, and a computed value that asked is then made again.
   */
  tables(from: string, to: string): WordTable[] | null;
  detector(): Promise<Detector>;
}

export function parseWordTable(text: string): WordTable {
  return new Map(tsvParseRows(text) as [string, string][]);
}

/** The pairs of languages on the way: one, or two that meet in English. */
function route(from: string, to: string): string[] | undefined {
  return [[`${from}-${to}`], [`${from}-en`, `en-${to}`]].find(
    (pairs) => from !== to && pairs.every((pair) => pair in GLOSSES),
  );
}

export function createDictionaries(platform: Platform, { used }: ModelFiles): Dictionaries {
  const loaded = signal<Record<string, WordTable>>({});
  const asked = new Set<string>();

  async function load(pair: string, url = GLOSSES[pair] ?? ""): Promise<void> {
    asked.add(pair);
    try {
      const response = await platform.fetch(assetUrl(url), {});
      if (!response.ok) throw new Error(response.statusText);
      const table = parseWordTable(await response.text());
      loaded.value = { ...loaded.peek(), [pair]: table };
      used([url]);
    } catch {
      // The picture does without glosses, and the next sentence asks again.
      asked.delete(pair);
    }
  }

  return {
    tables(from, to) {
      const pairs = route(from, to);
      if (!pairs) return null;
      for (const pair of pairs) if (!asked.has(pair)) void load(pair);
      const tables = pairs.flatMap((pair) => loaded.value[pair] ?? []);
      return tables.length === pairs.length ? tables : [];
    },
    async detector() {
      const detect = await platform.loadDetector(assetUrl(DETECTOR));
      used([DETECTOR]);
      return detect;
    },
  };
}
