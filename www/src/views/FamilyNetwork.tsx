import type { JSX } from "preact";
import type { Level } from "../address/params";
import { familyOf } from "../families";
import type { NetworkProps } from "../families/family";
import { Idea } from "../families/Idea";
import { useMorph } from "../widgets/morph";

/** The main picture of whichever family the scene's model belongs to, at one of the three levels. */
export function FamilyNetwork({ level, ...props }: NetworkProps & { level: Level }): JSX.Element {
  const family = familyOf(props.scene);
  const root = useMorph<HTMLDivElement>(`${level} ${props.parts}`);
  const Picture = level !== "idea" && family.pictures[level];
  return (
    <div class="drawing" ref={root} data-level={level}>
      {Picture ? <Picture {...props} /> : <Idea {...props} family={family} />}
    </div>
  );
}
