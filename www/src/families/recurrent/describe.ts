// A recurrent model in words.

import type { Wording } from "../../language/wording";
import type { Config } from "../../protocol/engine";
import { attentionOf, hasDefaultAttention, SCORES } from "../../train/attention";
import type { ModelDescription } from "../family";

const KINDS = {
  initial: { architecture: "{cell} with no attention", paper: "Sutskever et al. 2014" },
  fixed: { architecture: "{cell} with one fixed context", paper: "Cho et al. 2014" },
  attention: { architecture: "{cell} with attention", paper: "Bahdanau et al. 2015" },
  luong: { architecture: "{cell} with Luong's attention", paper: "Luong et al. 2015" },
} as const;

export function describe(t: Wording, config: Config): ModelDescription {
  const { layers, hidden, bidirectional, reversed } = config;
  const { score, attends, input_feeding } = attentionOf(config);
  const { architecture, paper } = KINDS[attends === "after" ? "luong" : config.context];
  const cell = config.cell.toUpperCase();
  return {
    architecture: t(config.copies ? "{cell} with attention and copying" : architecture, { cell }),
    paper: t.listed([
      t(paper),
      !hasDefaultAttention(config) && t(SCORES[score]),
      input_feeding && t("input feeding"),
      Boolean(config.copies) && t("copying (See et al. 2017)"),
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
