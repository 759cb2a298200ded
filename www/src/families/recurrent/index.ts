// Recurrent encoder-decoders: RNN, GRU or LSTM cells, with or without attention.

import type { Family } from "../family";
import { captionOf } from "./caption";
import { describe } from "./describe";
import { inspectorPages } from "./inspector/pages";
import { Network } from "./network/Network";
import { Path, States } from "./panels";
import { passed } from "./passed";
import { Steps } from "./steps/Steps";

export const RECURRENT: Family = {
  caption: captionOf,
  pictures: { steps: Steps, numbers: Network },
  passed,
  panels: { states: States, path: Path },
  inspectorPages,
  describe,
};
