// A Transformer in words.

import type { Wording } from "../../language/wording";
import type { Config } from "../../protocol/engine";
import type { ModelDescription } from "../family";

export function describe(t: Wording, { form, layers, embedding, heads }: Config): ModelDescription {
  return {
    architecture: "Transformer",
    paper: t(form === "t5" ? "Raffel et al. 2020 (T5)" : "Vaswani et al. 2017"),
    encoder: t.listed([
      t("{layers} × {hidden} units", { layers, hidden: embedding }),
      t("{heads} heads", { heads: heads ?? 1 }),
    ]),
    block: t("Layers"),
  };
}
