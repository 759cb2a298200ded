import { type Described, siteModel } from "../engine/catalogue";
import { useEngines } from "./context";

/** One of the site's models, or one of the user's. */
export function useModel(name: string): Described | undefined {
  const { ownModels } = useEngines().models;
  return siteModel(name) ?? ownModels.value[name];
}
