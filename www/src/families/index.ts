// The families of models, by the names that the engine gives them.

import type { Wording } from "../language/wording";
import type { Architecture } from "../protocol/engine";
import { CAPTIONER } from "./captioner";
import type { Family, Model, ModelDescription } from "./family";
import { RECURRENT } from "./recurrent";
import { TRANSFORMER } from "./transformer";

const FAMILIES: Record<Architecture["family"], Family> = {
  recurrent: RECURRENT,
  transformer: TRANSFORMER,
  captioner: CAPTIONER,
};

export const familyOf = ({ architecture }: Model): Family => FAMILIES[architecture.family];

export const describeModel = (t: Wording, model: Model): ModelDescription =>
  familyOf(model).describe(t, model);
