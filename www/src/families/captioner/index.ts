// A recurrent decoder whose encoder reads a photo. The decoder's parts are the recurrent family's.

import type { Wording } from "../../language/wording";
import type { Config } from "../../protocol/engine";
import type { Family, ModelDescription } from "../family";
import { timelineOf } from "../recurrent/timeline";
import { captionOf, ideaCaption } from "./caption";
import { inspectorPages } from "./inspector";
import { LitPhoto } from "../../sources/photo/views/LitPhoto";
import { Numbers, Steps } from "./Picture";
import { Path, States } from "./panels";
import { Sheet } from "../../sources/photo/views/Sheet";

function describe(t: Wording, { cell, photo }: Config): ModelDescription {
  const block = cell.toUpperCase();
  return {
    architecture: t("MobileNet and {cell} with attention", { cell: block }),
    paper: t("Xu et al. 2015"),
    encoder: t("MobileNetV3, frozen: 7 × 7 regions of {features} numbers", {
      features: photo?.features,
    }),
    block,
  };
}

export const PHOTO: Family = {
  timeline(config, _, outputs) {
    // All regions are encoded at one stop.
    const timeline = timelineOf(config, 1, outputs);
    const stops = timeline.stops.with(1, { kind: "encode", layer: 0 });
    return { ...timeline, stops, encodes: () => 1 };
  },
  caption: captionOf,
  pictures: { steps: Steps, numbers: Numbers },
  passed: ({ trace }) => trace.encoding.annotations,
  panels: { states: States, path: Path },
  inspectorPages,
  describe,
  ofPhotos: { Source: LitPhoto, Alignment: Sheet, ideaCaption },
};
