// Axes and lines, for the Train tab's charts.

import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import type { ComponentChildren, JSX } from "preact";
import { power } from "../../language/format";
import type { Point } from "../../layout/paths";
import type { Size } from "../../widgets/hooks";

export interface Line {
  /** Its classes. */
  kind: string;
  points: Point[];
  /** Gives each point a dot, with this tip. */
  tip?(point: Point): string;
}

interface Props {
  title: string;
  size: Size;
  lines: Line[];
  across: [number, number];
  /** "log" fits whole powers of ten around the points; "share" runs from 0 to 100%. */
  up: "log" | "share";
  /** Draws the labels under the axis. `x` places a value, and `y` is the first line's height. */
  below(x: (value: number) => number, y: number): ComponentChildren;
}

const MOST_TICKS = 6;

export function Plot({ title, size, lines, across, up, below }: Props): JSX.Element {
  const [left, top, bottom] = [42, 30, size.height - 38];
  // A log axis has no place for 0.
  const drawn = lines.map((each) => ({
    ...each,
    points: each.points.filter(([, value]) => up === "share" || value > 0),
  }));
  const exponents = drawn.flatMap(({ points }) => points.map(([, value]) => Math.log10(value)));
  const most = Math.ceil(exponents.reduce((a, b) => Math.max(a, b), exponents[0] ?? 1));
  const least = Math.floor(exponents.reduce((a, b) => Math.min(a, b), most - 2));
  const x = scaleLinear(across, [left + 6, size.width - 18]);
  const y =
    up === "log"
      ? scaleLog([10 ** least, 10 ** most], [bottom, top])
      : scaleLinear([0, 1], [bottom, top]);
  const stride = Math.ceil((most - least + 1) / MOST_TICKS);
  const ticks: [number, string][] =
    up === "log"
      ? Array.from({ length: Math.floor((most - least) / stride) + 1 }, (_, index) => [
          10 ** (most - index * stride),
          power(most - index * stride),
        ])
      : [0, 25, 50, 75, 100].map((share) => [share / 100, `${share}%`]);
  const path = line<Point>(
    ([at]) => x(at),
    ([, value]) => y(value),
  );
  return (
    <svg class="map chart" width={size.width} height={size.height} role="img" aria-label={title}>
      <text class="heading" y={11}>
        {title}
      </text>
      {ticks.map(([value, label]) => (
        <g key={label}>
          <path class="frame" d={`M${left},${y(value)}H${size.width - 12}`} />
          <text x={left - 6} y={y(value)} text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      <g text-anchor="middle">{below(x, bottom + 13)}</g>
      {drawn.map(({ kind, points, tip }) => (
        <g key={kind} class={`series ${kind}`}>
          <path class="walk" d={path(points) ?? ""} />
          {tip &&
            points.map((point) => (
              <circle
                key={point[0]}
                class="mark"
                cx={x(point[0])}
                cy={y(point[1])}
                r={2.6}
                data-tip={tip(point)}
              />
            ))}
        </g>
      ))}
    </svg>
  );
}
