import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useWording } from "../../state/context";

interface Props {
  url: string;
  /** Buttons beside the one that copies. */
  actions: ComponentChildren;
  /** A note on what the link holds. */
  children: ComponentChildren;
}

export function CopyLink({ url, actions, children }: Props): JSX.Element {
  const t = useWording();
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome(t("Copied."));
    } catch {
      setOutcome(t("This page may not use the clipboard. Copy the link from the box above."));
    }
  };
  return (
    <>
      <input
        type="text"
        aria-label={t("Link")}
        readOnly
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="actions">
        <button type="button" class="primary" onClick={copy}>
          {t("Copy link")}
        </button>
        {actions}
      </div>
      <p class="note" aria-live="polite">
        <b>{outcome}</b> {children}
      </p>
    </>
  );
}
