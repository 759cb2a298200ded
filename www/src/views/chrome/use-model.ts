import { siteModel } from "../../engine/catalogue";
import { useEngines } from "../../state/context";

/** The card of one of the site's models, or of one of the user's. */
export function useCard(model: string): unknown {
  const { ownModels } = useEngines().models;
  return (siteModel(model) ?? ownModels.value[model])?.card;
}
