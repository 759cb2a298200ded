// The view of each kind of source.

import type { SourceKind } from "../protocol/engine";
import { useModel } from "../state/use-model";
import type { Scene } from "../trace/scene";
import { presumedKind } from "./kinds";
import { PHOTO_VIEW } from "./photo/views";
import { translates } from "./text/kind";
import { TASK_VIEW, TEXT_VIEW } from "./text/views";
import type { SourceView } from "./view";

const VIEWS: Record<SourceKind["kind"], SourceView> = { text: TEXT_VIEW, photo: PHOTO_VIEW };

/** The output was stopped or pruned before its end. */
export const isUnfinished = ({ stopped, picked }: Scene): boolean =>
  Boolean(stopped) || picked?.rank === null;

const unfinished = (view: SourceView): SourceView => ({
  ...view,
  idea: { ...view.idea, whole: "The decoder got this far, and did not end its output." },
  whole: "An unfinished output.",
});

/** While there is no scene, the page looks as it does for a text. */
export function sourceViewOf(scene: Scene | null): SourceView {
  if (!scene) return TEXT_VIEW;
  const { info, spec } = scene.trace;
  const { kind } = scene.abilities.source;
  const view = kind === "text" && !translates(info, spec.text) ? TASK_VIEW : VIEWS[kind];
  return isUnfinished(scene) ? unfinished(view) : view;
}

export function useSourceView(model: string): SourceView {
  return VIEWS[useModel(model)?.abilities.source.kind ?? presumedKind(model)];
}
