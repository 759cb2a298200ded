// States as paths through the plane of their two first principal components.

import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { percent } from "../language/format";
import { placeLabels } from "../layout/labels";
import type { Point } from "../layout/paths";
import { useWording } from "../state/context";
import { useAnswer } from "./answers";
import { useDisplay } from "./display";
import type { Size } from "./hooks";
import type { Handlers } from "./pointing";

export interface Trajectory {
  /** The class that colours it. */
  hue: string;
  states: Float32Array[];
  labels: string[];
}

interface Props {
  model: string;
  title: string;
  /** All are projected onto one plane. Memoise the array, since a new one is projected again. */
  trajectories: Trajectory[];
  size: Size;
  /** Whether a state has been computed yet. */
  reached?(index: number): boolean;
  lit?: number | undefined;
  handlers?(index: number): Handlers;
}

const HEAD = 22;
const MARGIN = 14;

export function Plane({
  model,
  title,
  trajectories,
  size,
  reached = () => true,
  lit,
  handlers,
}: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const query = useMemo(() => {
    const vectors = trajectories.flatMap(({ states }) => states.map((state) => [...state]));
    return vectors.length > 0 ? { vectors } : null;
  }, [trajectories]);
  const { answer, busy } = useAnswer(model, "projection", query);
  const { width, height } = size;
  const marks = useMemo(() => {
    const all = trajectories.flatMap((walk) =>
      walk.labels.map((label, index) => ({ walk, label, index })),
    );
    const points = answer?.points.length === all.length ? answer.points : [];
    const range = (axis: 0 | 1): [number, number] => [
      Math.min(...points.map((point) => point[axis])),
      Math.max(...points.map((point) => point[axis])),
    ];
    // Each axis is stretched to the room that there is.
    const x = scaleLinear(range(0), [2 * MARGIN, width - 2 * MARGIN]);
    const y = scaleLinear(range(1), [height - MARGIN, HEAD + MARGIN]);
    const placed = points.map((point): Point => [x(point[0]), y(point[1])]);
    const widths = all.map(({ label }) => measure(label, "600 12px"));
    const spots = placeLabels(placed, widths, {
      left: 2,
      top: HEAD,
      right: width - 2,
      bottom: height,
    });
    return all.flatMap((mark, at) =>
      placed[at] ? [{ ...mark, point: placed[at], spot: spots[at], width: widths[at] ?? 0 }] : [],
    );
  }, [answer, trajectories, width, height]);
  const shown = marks.filter(({ index }) => reached(index));
  const [across = 0, up = 0] = answer?.explained ?? [];
  return (
    <svg
      class="map plane"
      width={width}
      height={height}
      role="img"
      aria-label={t("{title}, projected on two principal components", { title })}
      aria-busy={busy}
    >
      <text class={`title ${trajectories[0]?.hue}`} y={11}>
        {title}
      </text>
      {answer && (
        <text x={width - 1} y={11} text-anchor="end">
          {t("variance: {across} →, {up} ↑", { across: percent(across), up: percent(up) })}
        </text>
      )}
      <rect
        class="frame"
        x={0.5}
        y={HEAD}
        width={width - 1}
        height={height - HEAD - 0.5}
        rx={6}
        fill="none"
      />
      {trajectories.map((walk) => (
        <path
          key={walk.hue}
          class={`walk ${walk.hue}`}
          d={shown
            .filter((mark) => mark.walk === walk)
            .map(({ point }, at) => `${at ? "L" : "M"}${point}`)
            .join("")}
        />
      ))}
      {shown.map(({ walk, label, index, point: [x, y], spot, width }) => (
        <g
          key={`${walk.hue} ${index}`}
          class={walk.hue}
          data-tip={`${index + 1}: ${label}`}
          {...handlers?.(index)}
        >
          {spot && <rect class="backing" x={spot[0]} y={spot[1] - 5} width={width} height={10} />}
          <circle class={index === 0 ? "first" : ""} cx={x} cy={y} r={index === lit ? 6 : 3.5} />
          {spot && (
            <text class={`axis ${index === lit ? "lit" : ""}`} x={spot[0]} y={spot[1]}>
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
