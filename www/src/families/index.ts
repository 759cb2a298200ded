// Which family a model belongs to.

import type { Wording } from "../language/wording";
import type { Config } from "../protocol/engine";
import type { TimelineOf } from "../trace/scene";
import type { Family, ModelDescription } from "./family";
import { RECURRENT } from "./recurrent";

export function familyOf(_config: Config): Family {
  return RECURRENT;
}

export const timelineFor: TimelineOf = (config, sources, outputs) =>
  familyOf(config).timeline(config, sources, outputs);

export function describeModel(t: Wording, config: Config): ModelDescription {
  return familyOf(config).describe(t, config);
}
