// Which family a model belongs to.

import type { Wording } from "../language/wording";
import type { Config } from "../protocol/engine";
import type { TimelineOf } from "../trace/scene";
import type { Family, ModelDescription } from "./family";
import { PHOTO } from "./captioner";
import { RECURRENT } from "./recurrent";
import { TRANSFORMER } from "./transformer";

export function familyOf({ cell, photo }: Config): Family {
  if (photo) return PHOTO;
  return cell === "transformer" ? TRANSFORMER : RECURRENT;
}

export const timelineFor: TimelineOf = (config, sources, outputs) =>
  familyOf(config).timeline(config, sources, outputs);

export function describeModel(t: Wording, config: Config): ModelDescription {
  return familyOf(config).describe(t, config);
}
