import type { JSX } from "preact";
import { usePage } from "../../page/page";
import { useWording } from "../../state/context";

/** Warns if the browser does not store the user's work, or may delete it later. */
export function StorageRisk(): JSX.Element | null {
  const t = useWording();
  const { risk, acceptEviction } = usePage().work;
  if (!risk.value) return null;
  return risk.value === "unstored" ? (
    <p>
      {t(
        "This browser is not storing the runs, pairs and models, so download any model that you want to keep.",
      )}
    </p>
  ) : (
    <p>
      {t(
        "This browser may delete stored runs, pairs and models; Safari does after seven days without a visit. Keep your own copies.",
      )}{" "}
      <button type="button" class="link" onClick={acceptEviction}>
        {t("Understood")}
      </button>
    </p>
  );
}
