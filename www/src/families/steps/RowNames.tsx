// The names of the rows at the Steps level: beside them, or above them where time runs downward.

import type { JSX } from "preact";
import type { Phrase } from "../../language/phrases";
import { useWording } from "../../state/context";
import { useDisplay } from "../../widgets/display";
import type { Hue } from "../../widgets/shapes";
import type { StepsLayout } from "./layout";
import type { Tier } from "./tiers";

/** Each with a shorter name for a narrow gutter. */
export type Name = [tier: Tier | false | undefined, hue: Hue, name: Phrase, short?: Phrase];

interface Props {
  layout: StepsLayout;
  names: Name[];
  fits(name: Phrase): boolean;
}

export function RowNames({ layout, names, fits }: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const { gutter, downward } = layout;
  // Above columns, a name that would touch the one before it goes on the second line.
  const ends = [-Infinity, -Infinity];
  return (
    <g class="tier-names">
      {names.map(([tier, hue, name, short = name], index) => {
        if (!tier) return null;
        const [x, y] = layout.at(0, tier.middle);
        const text = t(fits(name) ? name : short);
        const half = measure(text, "600 12px") / 2 + 3;
        const centre = Math.min(layout.width - half, Math.max(half, x));
        const line = centre - half < (ends[0] ?? 0) ? 1 : 0;
        ends[line] = centre + half;
        const place = downward
          ? { x: centre, y: 9 + 14 * line }
          : { x: gutter < 100 ? 8 : 14, y, "text-anchor": "start" };
        return (
          <text key={index} class={hue} {...place}>
            {text}
          </text>
        );
      })}
    </g>
  );
}
