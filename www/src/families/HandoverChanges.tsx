// The controls that replace the decoder's first state, as far as the model takes such changes.

import type { ComponentChildren, JSX } from "preact";
import { useTranslation, useWording } from "../state/context";
import { takes } from "../trace/scene";
import { TextField } from "../widgets/fields";
import type { InspectorProps } from "./family";

type Props = Pick<InspectorProps, "scene" | "params"> & { children?: ComponentChildren };

export function HandoverChanges({ scene, params, children }: Props): JSX.Element {
  const t = useWording();
  const { change, setDonor } = useTranslation();
  return (
    <section data-unsaved>
      <h3>{t("What if the first state were another?")}</h3>
      {children}
      {takes(scene, "donor_handover") && (
        <TextField
          label={t("Take it from")}
          hint={t("another sentence")}
          value={params.donor ?? ""}
          onChange={setDonor}
        />
      )}
      {takes(scene, "zero_handover") && (
        <button
          type="button"
          class="action"
          aria-pressed={params.zero}
          onClick={() => change({ zero: !params.zero, donor: null })}
        >
          {t("Make it zero")}
        </button>
      )}
    </section>
  );
}
