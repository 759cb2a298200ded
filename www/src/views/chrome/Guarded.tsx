import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { DEFAULTS, readerSettings } from "../../address/params";
import { usePage } from "../../page/page";
import { useWording } from "../../state/context";

/**
 * If a view throws, this shows a message and a way to start again. The rest of the page keeps
 * working.
 */
export function Guarded({ children }: { children: ComponentChildren }): ComponentChildren {
  const t = useWording();
  const { params, open } = usePage();
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  if (!error) return children;
  const restart = (): void => {
    const now = params.peek();
    open("translate", {
      ...DEFAULTS,
      ...readerSettings(now),
      text: now.text,
      model: now.model,
      embed: now.embed,
    });
    retry();
  };
  return (
    <div class="unstarted" id="panel">
      <div role="alert">
        {t("This view could not be drawn. Your sentence and your trained models are safe.")}
      </div>
      <button type="button" class="primary" onClick={restart}>
        {t("Start again with this sentence")}
      </button>
    </div>
  );
}
