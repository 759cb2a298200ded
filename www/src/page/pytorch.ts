// A PyTorch model that the user brings: its weights and two vocabularies, together or one after another.

import type { WithTrainer } from "../engine/engines";
import { faultOf } from "../protocol/faults";

const PICKLE = /\.(pth?|bin|ckpt|tar)$/i;
/** These say that the files so far are right, and that more must follow. */
const INCOMPLETE: string[] = ["needs_vocabularies", "no_encoder", "no_decoder"];
/** Between the names of an encoder's file and a decoder's. */
const AND = " + ";

type Named = Pick<File, "name">;

export const isPickle = ({ name }: Named): boolean => PICKLE.test(name);
export const isWeights = (file: Named): boolean =>
  isPickle(file) || /\.safetensors$/i.test(file.name);

/** Whether a model's name shows that it was converted here. The library may have added a fingerprint to it. */
export const isConverted = (name: string): boolean =>
  name.includes(AND) || isPickle({ name: name.replace(/ \(\w+\)$/, "") });

export interface PytorchImport {
  /** Whether weights have come, and wait for more files. */
  isWaiting(): boolean;
  forget(): void;
  /** The model file of these files and those that wait. It has the name of the weights, which its links then ask for. */
  convert(files: File[]): Promise<File>;
}

export function createPytorchImport(withTrainer: WithTrainer): PytorchImport {
  let waiting: File[] = [];
  let lacksHalf = false;

  return {
    isWaiting: () => waiting.length > 0,
    forget() {
      waiting = [];
    },
    async convert(files) {
      // New weights are another model, unless they can be the half that is missing.
      const weights = files.filter(isWeights);
      const goesOn = weights.length === 0 || (lacksHalf && weights.length === 1);
      const isNew = ({ name }: File): boolean => files.every((file) => file.name !== name);
      const all = [...(goesOn ? waiting.filter(isNew) : []), ...files];
      const name =
        all
          .filter(isWeights)
          .map((file) => file.name)
          .join(AND) || "model";
      const contents = await Promise.all(
        all.map(async (file) => new Uint8Array(await file.arrayBuffer())),
      );
      const names = all.map((file) => file.name);
      try {
        const bytes = await withTrainer((trainer) => trainer.importPytorch(names, contents, name));
        waiting = [];
        return new File([bytes], name);
      } catch (error) {
        const { code } = faultOf(error);
        // After a wrong vocabulary the weights still wait, and both vocabularies come again.
        if (INCOMPLETE.includes(code) && all.length <= 3) waiting = all;
        else waiting = weights.length === 0 ? all.filter(isWeights) : [];
        lacksHalf = code === "no_encoder" || code === "no_decoder";
        throw error;
      }
    },
  };
}
