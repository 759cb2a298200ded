// The view of each kind of source.

import type { ModelInfo, SourceKind } from "../protocol/engine";
import { useModel } from "../state/use-model";
import { presumedKind } from "./kinds";
import { PHOTO_VIEW } from "./photo/views";
import { TEXT_VIEW } from "./text/views";
import type { SourceView } from "./view";

const VIEWS: Record<SourceKind["kind"], SourceView> = { text: TEXT_VIEW, photo: PHOTO_VIEW };

/** That of a model or a scene. While there is none, the page looks as it does for a text. */
export const sourceViewOf = (model: Pick<ModelInfo, "abilities"> | null): SourceView =>
  VIEWS[model?.abilities.source.kind ?? "text"];

export function useSourceView(model: string): SourceView {
  return VIEWS[useModel(model)?.abilities.source.kind ?? presumedKind(model)];
}
