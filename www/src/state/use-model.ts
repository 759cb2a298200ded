import { siteModel } from "../engine/catalogue";
import { PHOTO_MODEL } from "../sources/photo/names";
import type { ModelInfo } from "../protocol/engine";
import { useEngines } from "./context";

/** One of the site's models, or one of the user's. */
function useModel(model: string): Pick<ModelInfo, "card" | "config"> | undefined {
  const { ownModels } = useEngines().models;
  return siteModel(model) ?? ownModels.value[model];
}

export function useCard(model: string): unknown {
  return useModel(model)?.card;
}

export function useReadsPhotos(model: string): boolean {
  return Boolean(useModel(model)?.config.photo) || model === PHOTO_MODEL;
}
