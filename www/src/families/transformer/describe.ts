// A Transformer in words.

import type { Wording } from "../../language/wording";
import { architectureOf, type Model, type ModelDescription } from "../family";

export function describe(t: Wording, model: Model): ModelDescription {
  const { layer, encoder } = architectureOf(model, "transformer");
  return {
    architecture: "Transformer",
    paper: t(layer.style.form === "t5" ? "Raffel et al. 2020 (T5)" : "Vaswani et al. 2017"),
    encoder: t.listed([
      t("{layers} × {hidden} units", { layers: encoder.layers, hidden: layer.width }),
      t("{heads} heads", { heads: layer.heads }),
    ]),
    block: t("Layers"),
  };
}
