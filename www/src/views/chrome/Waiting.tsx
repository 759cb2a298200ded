// What stands in a picture's place: a download, an error, or an invitation to type.

import type { JSX } from "preact";
import { shipped } from "../../engine/catalogue";
import { Refusal } from "../../engine/client";
import { downloading } from "../../engine/downloads";
import type { Runner } from "../../state/runner";
import { megabytes } from "../format";

function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith(".") ? "" : ".");
}

export function Waiting({ runner, model }: { runner: Runner; model: string }): JSX.Element | null {
  const error = runner.error.value;
  const received = downloading.value[model];
  const size = shipped(model)?.bytes ?? 0;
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
