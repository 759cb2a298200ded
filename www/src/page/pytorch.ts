// A PyTorch model that the user brings: its weights and two vocabularies, together or one after another.

import type { WithTrainer } from "../engine/engines";
import { FaultError, faultOf } from "../protocol/faults";

/** These say that the files so far are right, and that more must follow. */
const INCOMPLETE: string[] = ["needs_vocabularies", "no_encoder", "no_decoder"];
/** Between the names of an encoder's file and a decoder's. */
const AND = " + ";

/** Whether a model's name shows that it was converted here. The library may have added a fingerprint to it. */
export const isConverted = (name: string): boolean =>
  name.includes(AND) || /\.(pth?|bin|ckpt|tar)( \(\w+\))?$/i.test(name);

export interface PytorchImport {
  /** Whether weights have come, and wait for more files. */
  isWaiting(): boolean;
  forget(): void;
  /** The model file of these files and those that wait. It has the name of the weights, which its links then ask for. */
  convert(weights: File[], vocabularies: File[]): Promise<File>;
}

/** A newer file takes the place of one with its name. */
const joined = (older: File[], newer: File[]): File[] => [
  ...older.filter(({ name }) => newer.every((file) => file.name !== name)),
  ...newer,
];

export function createPytorchImport(withTrainer: WithTrainer): PytorchImport {
  let [weights, vocabularies]: [File[], File[]] = [[], []];
  let lacksHalf = false;

  function forget(): void {
    [weights, vocabularies] = [[], []];
  }

  return {
    isWaiting: () => weights.length > 0,
    forget,
    async convert(newWeights, newVocabularies) {
      // New weights are another model, unless they can be the half that is missing.
      const isAnother = newWeights.length > (lacksHalf ? 1 : 0) && weights.length > 0;
      if (isAnother) forget();
      weights = joined(weights, newWeights);
      // Two new vocabularies replace both that waited.
      vocabularies = joined(vocabularies, newVocabularies).slice(
        -Math.max(2, newVocabularies.length),
      );
      if (weights.length === 0) throw new FaultError({ code: "needs_weights" });
      const all = [...weights, ...vocabularies];
      const name = weights.map((file) => file.name).join(AND);
      const contents = await Promise.all(
        all.map(async (file) => new Uint8Array(await file.arrayBuffer())),
      );
      const names = all.map((file) => file.name);
      try {
        const bytes = await withTrainer((trainer) => trainer.importPytorch(names, contents, name));
        forget();
        return new File([bytes], name);
      } catch (error) {
        const { code } = faultOf(error);
        lacksHalf = code === "no_encoder" || code === "no_decoder";
        if (INCOMPLETE.includes(code) && all.length <= 3) throw error;
        // After a wrong vocabulary the weights still wait, and both vocabularies come again.
        if (newWeights.length === 0) vocabularies = [];
        else forget();
        throw error;
      }
    },
  };
}
