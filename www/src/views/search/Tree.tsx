// The beam search as a tree, up to the cursor.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { decimal, probability } from "../../language/format";
import type { Wording } from "../../language/wording";
import { sideways } from "../../layout/paths";
import {
  layOutTree,
  NODE_HEIGHT,
  prunedMark,
  type TreeLayout,
  type TreeNode,
} from "../../layout/tree";
import { useWording } from "../../state/context";
import type { Scene } from "../../trace/scene";
import { branchesOf, type Standing, standing } from "../../trace/tree";
import { useDisplay } from "../../widgets/display";
import { memo, reveal, useSize } from "../../widgets/hooks";
import { Key } from "../../widgets/Legend";
import { asButton } from "../../widgets/pointing";

export const KEYS = (
  [
    ["branch kept chosen", "shown"],
    ["branch kept", "in the beam"],
    ["branch finished", "finished"],
    ["branch dropped", "pruned at step ×n"],
    ["branch missed", "pruned at once"],
  ] as const
).map(([kind, name]) => <Key key={name} kind={kind} phrase={name} />);

function describeNode(
  t: Wording,
  { branch: { node, prunedIn }, label }: TreeNode,
  state: Standing,
): string {
  const fates = {
    kept: t("In the beam"),
    finished: node.fate === "cut_off" ? t("Cut off by the step limit") : t("Finished"),
    missed: t("Pruned at step {step}: it missed the beam", { step: (prunedIn ?? 0) + 1 }),
    dropped: t("Kept at first, and pruned at step {step}", { step: (prunedIn ?? 0) + 1 }),
  };
  return t("{token}: probability {probability}, sum {sum}. {fate}.", {
    token: label,
    probability: probability(node.token.log_p),
    sum: decimal(node.sum, 3),
    fate: fates[state],
  });
}

interface ColumnProps {
  column: TreeLayout["columns"][number];
  index: number;
  /** The latest round, up to the cursor's, in which this column's nodes changed. */
  round: number;
  chosen: number | undefined;
  onChoose(node: number): void;
}

const Column = memo(({ column, index, round, chosen, onChoose }: ColumnProps) => {
  const t = useWording();
  return (
    <g class="round">
      <text x={column.x + column.width / 2} y={12} text-anchor="middle">
        {t("step {number}", { number: index + 1 })}
      </text>
      {column.nodes.map((each) => {
        const { branch, x, y, width, from } = each;
        const state = standing(branch, round);
        return (
          <g
            key={branch.node.id}
            class={`branch ${state} ${branch.node.id === chosen ? "chosen" : ""}`}
          >
            <path d={sideways(from, [x, y])} />
            <g
              {...asButton(describeNode(t, each, state), () => onChoose(branch.node.id))}
              data-tip={describeNode(t, each, state)}
            >
              <rect
                x={x}
                y={y - NODE_HEIGHT / 2}
                width={width}
                height={NODE_HEIGHT}
                rx={state === "finished" ? 11 : 6}
              />
              <text class="word" x={x + 7} y={y}>
                {each.label}
                {state === "dropped" && (
                  <tspan font-size={12}>{prunedMark(branch.prunedIn ?? 0)}</tspan>
                )}
              </text>
              <text class="sum" x={x + width - 7} y={y} text-anchor="end">
                {decimal(branch.node.sum)}
              </text>
            </g>
          </g>
        );
      })}
    </g>
  );
});

interface Props {
  scene: Scene;
  cursor: number;
  onChoose(node: number): void;
}

export function Tree({ scene, cursor, onChoose }: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const { trace, label, timeline, outputs } = scene;
  // The search may go on after the hypothesis on screen has ended; the last stop shows all of it.
  const rounds =
    cursor === timeline.stops.length - 1
      ? trace.rounds.length
      : outputs.filter((_, i) => timeline.decodes("predict", i) <= cursor).length;
  const path = outputs.map(({ node }) => node.id);
  const [scroller, { height }] = useSize<HTMLDivElement>();
  const layout = useMemo(
    () => layOutTree(branchesOf(trace), height - 10, { token: label, sum: decimal }, measure),
    [trace, height],
  );
  const { root, columns } = layout;
  const newest = columns[Math.min(rounds, path.length) - 1];
  useEffect(() => {
    reveal(
      scroller.current,
      "left",
      (newest?.x ?? 0) - 200,
      (newest?.x ?? 0) + (newest?.width ?? 0) + 160,
    );
  }, [scroller, newest]);
  return (
    <div class="tree" ref={scroller} data-picture>
      <svg width={layout.width} height={layout.height} aria-label={t("Hypotheses")}>
        <g class="branch kept chosen">
          <rect
            x={root.x}
            y={root.y - NODE_HEIGHT / 2}
            width={root.width}
            height={NODE_HEIGHT}
            rx={6}
          />
          <text class="word" x={root.x + root.width / 2} y={root.y} text-anchor="middle">
            {"<sos>"}
          </text>
        </g>
        {columns.slice(0, rounds).map((column, index) => {
          const changes = column.nodes
            .map(({ branch }) => branch.prunedIn ?? index)
            .filter((round) => round < rounds);
          return (
            <Column
              key={index}
              column={column}
              index={index}
              round={Math.max(index, ...changes)}
              chosen={path[index]}
              onChoose={onChoose}
            />
          );
        })}
      </svg>
    </div>
  );
}
