import type { JSX } from "preact";
import { usePage } from "../../page/page";
import { useStore, useWording } from "../../state/context";
import { modelName } from "../describe";

export function FileButton({ onChosen }: { onChosen?(): void }): JSX.Element {
  const t = useWording();
  const { openFile } = usePage().files;
  return (
    <label class="action file">
      {t("Open a model file…")}
      {/* It has no `accept`, under which iOS greys out files of a type that it does not know. */}
      <input
        type="file"
        multiple
        onChange={({ currentTarget }) => {
          void openFile(...(currentTarget.files ?? []));
          currentTarget.value = "";
          onChosen?.();
        }}
      />
    </label>
  );
}

/** Asks for the file that the link names. */
export function FileWanted(): JSX.Element {
  const t = useWording();
  const { params } = useStore();
  const { model, weights } = params.value;
  return (
    <>
      <p role="alert">
        {t.rich("This link needs the model file {model}{weights}. Drop it on the page.", {
          model: <b>{modelName(model)}</b>,
          weights: weights && t(", whose fingerprint is {weights}", { weights }),
        })}
      </p>
      <FileButton />
    </>
  );
}
