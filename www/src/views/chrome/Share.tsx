// Sharing: the link, its QR code, the code to embed it, and the trace as a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { writeFragment } from "../../address/fragment";
import { FILE } from "../../address/params";
import { save, traceJson } from "../../export/data";
import { usePage } from "../../page/page";
import { useWording } from "../../state/context";
import { Popup } from "../../widgets/Popup";
import { modelName } from "../describe";
import { QrCode } from "./QrCode";

function Sheet(): JSX.Element {
  const t = useWording();
  const { params, translation } = usePage();
  const { runner } = translation.value;
  const [outcome, setOutcome] = useState("");
  const url = new URL(writeFragment(params.value), location.href).href;
  const trace = runner.trace.value;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome(t("Copied."));
    } catch {
      setOutcome(t("This page may not use the clipboard. Copy the link from the box above."));
    }
  };
  const { model } = params.value;
  const src = new URL(writeFragment({ ...params.value, embed: true }), location.href).href;
  const frame = Object.assign(document.createElement("iframe"), {
    src,
    title: "Unrolled",
    width: "100%",
    height: "680",
    frameBorder: "0",
  });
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
        <button
          type="button"
          class="action"
          disabled={runner.busy.value || !trace}
          onClick={() => trace && save("trace.json", traceJson(trace))}
        >
          {t("Save trace as JSON")}
        </button>
      </div>
      <p class="note" aria-live="polite">
        <b>{outcome}</b>{" "}
        {t("The link holds the sentence, the search, your changes and what is open.")}{" "}
        {model.startsWith(FILE) &&
          t("Whoever opens it needs the file {model} too.", { model: modelName(model) })}
      </p>
      <details>
        <summary>{t("QR code")}</summary>
        <QrCode />
      </details>
      <details>
        <summary>{t("Embed")}</summary>
        <input
          type="text"
          aria-label={t("Code to embed")}
          readOnly
          value={frame.outerHTML}
          onFocus={(event) => event.currentTarget.select()}
        />
        <p class="note">{t("Paste this into a page, a slide or a notebook.")}</p>
      </details>
    </>
  );
}

export function Share(): JSX.Element {
  const t = useWording();
  return (
    <Popup class="share" title={t("Share")} button={t("Share")}>
      {() => <Sheet />}
    </Popup>
  );
}
