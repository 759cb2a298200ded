import type { JSX } from "preact";
import { usePage } from "../../page/page";
import { useWording } from "../../state/context";

const WARNINGS = {
  models: {
    unstored:
      "This browser is not storing the runs, pairs, photos and models, so download any model that you want to keep.",
    evictable:
      "This browser may delete stored runs, pairs, photos and models; Safari does after seven days without a visit. Keep your own copies.",
  },
  slides: {
    unstored: "This browser is not storing your slides. Save them as a file before you leave.",
    evictable:
      "This browser may delete stored slides; Safari does after seven days without a visit. Save them as a file too.",
  },
} as const;

/** Warns if the browser does not store the user's work, or may delete it later. */
export function StorageRisk({ of = "models" }: { of?: keyof typeof WARNINGS }): JSX.Element | null {
  const t = useWording();
  const { work, presenting } = usePage();
  const { risk, acceptEviction } = work;
  if (!risk.value || presenting.value) return null;
  return (
    <p>
      {t(WARNINGS[of][risk.value])}{" "}
      {risk.value === "evictable" && (
        <button type="button" class="link" onClick={acceptEviction}>
          {t("Understood")}
        </button>
      )}
    </p>
  );
}
