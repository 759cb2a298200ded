import type { JSX } from "preact";
import { tense } from "../../../trace/timeline";
import { Edge } from "../../../widgets/shapes";
import type { StepEdge } from "./edges";

/** Those of the edges that have been used by now. */
export function Arrows({ edges, cursor }: { edges: StepEdge[]; cursor: number }): JSX.Element[] {
  return edges
    .filter(({ stop }) => stop <= cursor)
    .map(({ stop, ...edge }) => <Edge key={edge.name} {...edge} tense={tense(stop, cursor)} />);
}
