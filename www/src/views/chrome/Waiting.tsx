// What stands in a picture's place: a download, an error, or an invitation to type.

import type { JSX } from "preact";
import { shipped } from "../../engine/catalogue";
import { Refusal } from "../../engine/client";
import { downloading, MissingFile } from "../../engine/downloads";
import { link } from "../../state/address";
import type { Runner } from "../../state/runner";
import { modelName } from "../describe";
import { megabytes, sentence } from "../format";
import { FileButton } from "./FileButton";

export function Waiting({ runner, model }: { runner: Runner; model: string }): JSX.Element | null {
  const error = runner.error.value;
  const received = downloading.value[model];
  const size = shipped(model)?.bytes ?? 0;
  if (error instanceof MissingFile) {
    const { weights } = link.value;
    return (
      <div class="waiting">
        <p role="alert">
          This link needs the model file <b>{modelName(model)}</b>
          {weights && `, whose fingerprint is ${weights}`}. Drop it on the page.
        </p>
        <FileButton />
      </div>
    );
  }
  if (error) {
    return (
      <div class="waiting">
        <p role="alert">{sentence(error.message)}</p>
        {!(error instanceof Refusal) && (
          <button type="button" class="primary" onClick={runner.retry}>
            Try again
          </button>
        )}
      </div>
    );
  }
  if (received !== undefined) {
    return (
      <div class="waiting">
        <p>
          Downloading <b>{model}</b>
        </p>
        <progress aria-label="Download" value={received} max={size} />
        <p class="note">
          {megabytes(received)} of {megabytes(size)}. It will run on this device.
        </p>
      </div>
    );
  }
  if (runner.picture.value?.model === model) return null;
  return (
    <div class="waiting">
      <p class="note">
        {runner.busy.value ? "Starting the network…" : "Type a sentence, or pick an example."}
      </p>
    </div>
  );
}
