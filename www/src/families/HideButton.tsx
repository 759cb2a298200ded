import type { JSX } from "preact";
import type { Params } from "../address/params";
import { useTranslation, useWording } from "../state/context";
import type { Scene } from "../trace/scene";

interface Props {
  scene: Scene;
  params: Params;
  source: number;
  onClick?(): void;
}

/** Hides a source token from attention at every step. The last visible one has to stay. */
export function HideButton({ scene, params, source, onClick }: Props): JSX.Element {
  const t = useWording();
  const { toggleHidden } = useTranslation();
  const hidden = params.hide.includes(source);
  const { padding } = scene.frame;
  return (
    <button
      type="button"
      class="action"
      aria-pressed={hidden}
      disabled={!hidden && (source >= padding || params.hide.length + 1 >= padding)}
      onClick={() => {
        onClick?.();
        toggleHidden(source);
      }}
    >
      {t("Hide {token} from attention", { token: scene.sourceLabels[source] })}
    </button>
  );
}
