import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useWording } from "../state/context";

/** Shows the `data-tip` of whatever is under the pointer, beside the pointer. */
export function Tooltip(): JSX.Element {
  const t = useWording();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tip = element.current;
    if (!tip) return;
    const follow = (event: PointerEvent): void => {
      // Each embedded figure has a root, and a tooltip, of its own.
      const [target] = event.composedPath();
      const own = target instanceof Element && target.getRootNode() === tip.getRootNode();
      const text = own && target.closest("[data-tip]")?.getAttribute("data-tip");
      tip.hidden = !text;
      if (!text) return;
      tip.textContent = text;
      const left = Math.max(4, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 4));
      const below = event.clientY + 20;
      const top =
        below + tip.offsetHeight < innerHeight ? below : event.clientY - tip.offsetHeight - 12;
      tip.style.translate = `${left}px ${top}px`;
    };
    const hide = (): void => {
      tip.hidden = true;
    };
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("pointermove", follow, { signal });
    for (const type of ["keydown", "scroll", "pointerleave", "click"]) {
      document.addEventListener(type, hide, { signal, capture: type !== "pointerleave" });
    }
    return () => listening.abort();
  }, []);
  return (
    <aside aria-label={t("Hint")}>
      <div ref={element} class="tooltip" role="tooltip" hidden />
    </aside>
  );
}
