// Which of the inspector's pages a place has.

import type { JSX } from "preact";
import type { Place } from "../../../trace/place";
import type { Scene } from "../../../trace/scene";
import type { Phase } from "../../../trace/timeline";
import type { InspectorPage, InspectorProps } from "../../family";
import { OutputPage } from "../../OutputPage";
import { TokenPage } from "../../TokenPage";
import { AttentionPage } from "./AttentionPage";
import { CellPage } from "./CellPage";
import { HandoverPage } from "./HandoverPage";

function LogitsPage(props: InspectorProps): JSX.Element {
  const logits =
    props.scene.config.context === "initial"
      ? "logits = {V} {s|i} + {b}"
      : "logits = {V} tanh({R} [{s|i}; {c|i}; embed({y|i−1})] + {b}) + {b}′";
  return <OutputPage {...props} logits={logits} />;
}

const TOKEN: InspectorPage = { part: "token", name: "Token", Page: TokenPage };
const CELL: InspectorPage = { part: "cell", name: "Cell", Page: CellPage };
const HANDOVER: InspectorPage = { part: "handover", name: "Handover", Page: HandoverPage };

const BY_PHASE: Record<Phase, InspectorPage> = {
  attend: { part: "attention", name: "Attention", Page: AttentionPage },
  update: CELL,
  predict: { part: "output", name: "Probabilities", Page: LogitsPage },
};

export function inspectorPages({ timeline }: Scene, place: Place | null): InspectorPage[] {
  if (place?.output !== undefined)
    return [...timeline.phases.map((phase) => BY_PHASE[phase]), TOKEN];
  return place?.source !== undefined ? [TOKEN, CELL] : [HANDOVER];
}
