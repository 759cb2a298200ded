// Recurrent encoder-decoders: RNN, GRU or LSTM cells, with or without attention.

import type { Family } from "../family";
import { captionOf } from "./caption";
import { describe } from "./describe";
import { inspectorPages } from "./inspector/pages";
import { Network } from "./network/Network";
import { Path } from "./panels/Path";
import { States } from "./panels/States";
import { timelineOf } from "./timeline";

export const RECURRENT: Family = {
  timeline: timelineOf,
  caption: captionOf,
  Network,
  panels: { states: States, path: Path },
  inspectorPages,
  describe,
};
