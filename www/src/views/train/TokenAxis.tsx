import type { JSX } from "preact";
import { visibleLabels } from "../../layout/labels";
import { useDisplay } from "../../widgets/display";

/** Draws a source's tokens and then a target's under a `Plot`, one for each position. */
export function useTokenAxis(
  sources: string[],
  targets: string[],
): (x: (position: number) => number, y: number) => JSX.Element[] {
  const { measure } = useDisplay();
  const labels = [...sources, ...targets];
  return (x, y) => {
    // Labels that would touch alternate between two lines.
    const short = labels.map((label) => (x(1) - x(0) < 22 && /^<.os>$/.test(label) ? "•" : label));
    const widest = Math.max(...short.map((label) => measure(label, "12px")));
    return visibleLabels(labels.length, x(1) - x(0), (widest + 4) / 2).map((at, index) => (
      <text
        key={at}
        class={`axis ${at < sources.length ? "encoder" : "decoder"}`}
        x={x(at)}
        y={y + (widest + 4 > x(1) - x(0) ? 14 * (index % 2) : 0)}
      >
        {short[at]}
      </text>
    ));
  };
}
