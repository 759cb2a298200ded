// A recurrent decoder whose encoder reads a photo. The decoder's parts are the recurrent family's.

import type { Wording } from "../../language/wording";
import { architectureOf, type Family, type Model, type ModelDescription } from "../family";
import { captionOf } from "./caption";
import { inspectorPages } from "./inspector";
import { Numbers, Steps } from "./Picture";
import { Path, States } from "./panels";

function describe(t: Wording, model: Model): ModelDescription {
  const { encoder, decoder } = architectureOf(model, "captioner");
  const block = decoder.cell.toUpperCase();
  return {
    architecture: t("MobileNet and {cell} with attention", { cell: block }),
    paper: t("Xu et al. 2015"),
    encoder: t("MobileNetV3, frozen: 7 × 7 regions of {features} numbers", {
      features: encoder.features,
    }),
    block,
  };
}

export const CAPTIONER: Family = {
  caption: captionOf,
  pictures: { steps: Steps, numbers: Numbers },
  passed: ({ trace }) => trace.encoding.annotations,
  panels: { states: States, path: Path },
  inspectorPages,
  describe,
};
