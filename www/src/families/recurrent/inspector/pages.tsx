// Which of the inspector's pages a place has.

import type { Phase } from "../../../protocol/engine";
import type { Place } from "../../../trace/place";
import type { Scene } from "../../../trace/scene";
import type { InspectorPage } from "../../family";
import { TokenPage } from "../../TokenPage";
import { PHASE_PARTS } from "../design";
import { AttentionPage } from "./AttentionPage";
import { CellPage } from "./CellPage";
import { HandoverPage } from "./HandoverPage";
import { LogitsPage } from "./LogitsPage";

const TOKEN: InspectorPage = { part: "token", name: "Token", Page: TokenPage };
const CELL: InspectorPage = { part: PHASE_PARTS.update, name: "Cell", Page: CellPage };
const HANDOVER: InspectorPage = { part: "handover", name: "Handover", Page: HandoverPage };

const BY_PHASE: Record<Phase, InspectorPage> = {
  attend: { part: PHASE_PARTS.attend, name: "Attention", Page: AttentionPage },
  update: CELL,
  predict: { part: PHASE_PARTS.predict, name: "Probabilities", Page: LogitsPage },
};

export function inspectorPages({ timeline }: Scene, place: Place | null): InspectorPage[] {
  const i = place?.output;
  if (i !== undefined) {
    return [
      ...timeline.phases.map((phase) => ({ ...BY_PHASE[phase], stop: timeline.decodes(phase, i) })),
      { ...TOKEN, stop: timeline.decodes("predict", i) },
    ];
  }
  return place?.source !== undefined ? [TOKEN, CELL] : [HANDOVER];
}
