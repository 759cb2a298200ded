// A recurrent model in words.

import type { Wording } from "../../language/wording";
import { SCORES } from "../../train/attention";
import { architectureOf, type Model, type ModelDescription } from "../family";
import { designOf, luongOf } from "./design";

const KINDS = {
  initial: { architecture: "{cell} with no attention", paper: "Sutskever et al. 2014" },
  fixed: { architecture: "{cell} with one fixed context", paper: "Cho et al. 2014" },
  attention: { architecture: "{cell} with attention", paper: "Bahdanau et al. 2015" },
  luong: { architecture: "{cell} with Luong's attention", paper: "Luong et al. 2015" },
} as const;

export function describe(t: Wording, model: Model): ModelDescription {
  const { layers, hidden, bidirectional, context, cell: kind } = designOf(model);
  const { reversed } = architectureOf(model, "recurrent").encoder.reading;
  const attention = context.kind === "attention" && context;
  const copies = context.kind === "attention" && context.copies;
  const luong = luongOf(model);
  const { architecture, paper } = KINDS[luong ? "luong" : context.kind];
  const cell = kind.toUpperCase();
  return {
    architecture: t(copies ? "{cell} with attention and copying" : architecture, { cell }),
    paper: t.listed([
      t(paper),
      // Bahdanau's paper has only the additive score, and Luong's has all three.
      attention && Boolean(luong || attention.score !== "additive") && t(SCORES[attention.score]),
      Boolean(luong?.input_feeding) && t("input feeding"),
      copies && t("copying (See et al. 2017)"),
    ]),
    encoder: t.listed([
      cell,
      t("{layers} × {hidden} units", { layers, hidden }),
      t(bidirectional ? "both ways" : "one way"),
      reversed && t("source reversed"),
    ]),
    block: cell,
  };
}
