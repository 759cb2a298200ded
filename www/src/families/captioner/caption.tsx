// One sentence on what happens at the cursor. The decoder's steps are the recurrent model's.

import { count } from "../../language/format";
import type { Wording } from "../../language/wording";
import type { Scene } from "../../trace/scene";
import type { Stop } from "../../trace/timeline";
import type { Caption } from "../family";
import { ideaCaption as ofText } from "../Idea";
import { captionOf as ofDecoder } from "../recurrent/caption";

export function captionOf(t: Wording, scene: Scene, stop: Stop): Caption {
  const { config, trace } = scene;
  switch (stop.kind) {
    case "tokens":
      return [
        t("Pixels."),
        t("The photo is squeezed to 224 × 224 pixels, each with a red, a green and a blue number."),
      ];
    case "encode":
      return [
        t("Encode."),
        t(
          "A convolutional network gives {features} numbers for each region, and a small layer turns them into a state of {hidden}.",
          {
            features: count(config.photo?.features ?? 0),
            hidden: count(config.hidden),
          },
        ),
      ];
    case "handover":
      return trace.spec.changes.handover
        ? ofDecoder(t, scene, stop)
        : [
            t("Hand over."),
            t(
              "The mean of all regions' states passes through a small layer to become the decoder's first state.",
            ),
          ];
    case "whole":
      return [
        t("The whole caption."),
        t(
          "Choose a word to light the regions that it read. Paint over regions to hide them from attention.",
        ),
      ];
    default:
      return ofDecoder(t, scene, stop);
  }
}

export function ideaCaption(t: Wording, scene: Scene, stop: Stop): Caption {
  switch (stop.kind) {
    case "tokens":
      return [t("Start."), t("The photo is about to go into the encoder.")];
    case "encode":
      return [t("Encode."), t("The encoder looks at the photo and turns it into numbers.")];
    case "handover":
      return [
        t("Hand over."),
        t("The decoder gets one state for each region. A state is a list of numbers."),
      ];
    case "attend":
      return [
        t("Output {output}:", { output: stop.output + 1 }),
        t("The decoder chooses which regions to use. A brighter region has a larger share."),
      ];
    case "whole":
      return [
        t("Finished."),
        t(
          "The encoder turned the photo into numbers, and the decoder wrote the caption from them.",
        ),
      ];
    default:
      return ofText(t, scene, stop);
  }
}
