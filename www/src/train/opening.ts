// What newly opened files of pairs are: a table, two aligned files, or the second of two.

import type { Corpus } from "../protocol/engine";
import type { AnyFault } from "../protocol/faults";
import type { OwnPairs } from "./own-pairs";

export interface Reading {
  own: OwnPairs;
  corpus?: Corpus | null;
  fault?: AnyFault;
}

/**
 * Reads `offer`. If it is one file, and one file of another name came `earlier`, the two may be
 * aligned. They are taken as that if neither is surely a table, and at least one cannot be read as one.
 */
export async function readOpened(
  read: (own: OwnPairs) => Promise<Reading>,
  offer: OwnPairs,
  earlier: File[],
): Promise<Reading> {
  const alone = await read(offer);
  const [first, second, third] = [...earlier, ...offer.files];
  if (earlier.length !== 1 || !first || !second || third || first.name === second.name)
    return alone;

  const readFiles = (...files: File[]): Promise<Reading> => read({ ...offer, files });
  // The reader aligns any file of lines with itself, but no table.
  for (const file of [second, first]) if ((await readFiles(file, file)).fault) return alone;
  const tables = [await readFiles(first), alone].filter(({ corpus }) => corpus).length;
  if (tables === 2) return alone;
  const aligned = await readFiles(first, second);
  return aligned.corpus || tables === 0 ? aligned : alone;
}
