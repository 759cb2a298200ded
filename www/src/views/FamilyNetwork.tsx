import type { JSX } from "preact";
import { familyOf } from "../families";
import type { NetworkProps } from "../families/family";

/** The main picture of whichever family the scene's model belongs to. */
export function FamilyNetwork(props: NetworkProps): JSX.Element {
  const { Network } = familyOf(props.scene.config);
  return <Network {...props} />;
}
