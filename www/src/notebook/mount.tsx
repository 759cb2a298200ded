// Puts a figure into a notebook's page, in a shadow root, so that neither has the other's styles or keys.

import { render } from "preact";
import type { Engines } from "../engine/engines";
import { type Language, localeOf } from "../language/language";
import { actionsAt, hasOwnUse } from "../page/keyboard";
import { StoreContext, TranslationContext } from "../state/context";
import type { ParamStore } from "../state/store";
import type { TranslationState } from "../state/translation";
import { Surroundings } from "../views/Surroundings";
import { createDisplay } from "../widgets/display";
import { guardDoubleClicks } from "../widgets/double-click";
import { growWithNetwork } from "./growth";
import { InspectedFigure } from "./InspectedFigure";
import type { Theme } from "./theme";

interface Options {
  engines: Engines;
  store: ParamStore;
  translation: TranslationState;
  theme: Theme;
  lang: Language;
  height: number;
  onUse(): void;
}

/** The keys that the tooltips name work while the focus is in the figure. Jupyter gets none. */
function handleKeys(frame: HTMLElement, { store, translation }: Options): void {
  const handle = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (frame.querySelector(".sheet:popover-open") || hasOwnUse(target, event.key)) return;
    const closes = event.key === "Escape" && !target.closest("textarea");
    const action = closes
      ? () => store.amend({ open: null, pin: null })
      : actionsAt(target, translation.player, undefined)[event.key];
    if (!action) return;
    event.preventDefault();
    // The action may remove the focused element, and the next key would then miss the figure.
    if (target.closest(closes ? ".inspector" : ".stage, .inspector"))
      frame.focus({ preventScroll: true });
    action();
  };
  frame.addEventListener("keydown", handle, { capture: true });
  frame.addEventListener("keydown", (event) => event.stopPropagation());
  // A click on the picture, or on a button that then goes away, would leave the focus with Jupyter.
  frame.tabIndex = -1;
  frame.addEventListener("click", () =>
    requestAnimationFrame(() => {
      if (!frame.matches(":focus-within")) frame.focus({ preventScroll: true });
    }),
  );
}

/** Jupyter's panels would move and cut a fixed element, unless it is in the browser's top layer. */
function raiseTooltip(frame: HTMLElement): void {
  frame.addEventListener("pointerover", () => {
    const tooltip = frame.querySelector<HTMLElement>(".tooltip:not(:popover-open)");
    tooltip?.setAttribute("popover", "manual");
    tooltip?.showPopover();
  });
}

export function mount(host: HTMLElement, options: Options): () => void {
  const { engines, store, translation, theme, lang, height, onUse } = options;
  const frame = document.createElement("div");
  frame.className = "embedded";
  frame.lang = localeOf(lang).tag;
  host.replaceChildren();
  host.className = "unrolled-figure";
  host.style.cssText = `--height: ${height}px`;
  host.dataset.lmSuppressShortcuts = "true";
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [theme.sheet];
  root.append(frame);

  for (const type of ["pointerdown", "focusin"]) frame.addEventListener(type, onUse);
  handleKeys(frame, options);
  guardDoubleClicks(frame);
  raiseTooltip(frame);
  const stopGrowing = growWithNetwork(frame);
  render(
    <Surroundings engines={engines} language={lang} display={createDisplay(frame, theme.dark)}>
      <StoreContext.Provider value={store}>
        <TranslationContext.Provider value={translation}>
          <InspectedFigure />
        </TranslationContext.Provider>
      </StoreContext.Provider>
    </Surroundings>,
    frame,
  );
  return () => {
    stopGrowing();
    render(null, frame);
    host.remove();
  };
}
