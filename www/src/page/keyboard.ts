// Escape and the timeline's keys, wherever the focus is, unless the focused control has its own use
// for them.

import { type Player, SPEEDS } from "../state/player";
import type { ParamStore } from "../state/store";
import type { PageState, TabState } from "./page";

interface Moves {
  back(): void;
  next(): void;
}

function playerKeys(player: Player, target: Element): Record<string, () => void> {
  const pace = (change: number) => () => {
    const now = SPEEDS.indexOf(player.speed.peek());
    player.speed.value = SPEEDS[now + change] ?? player.speed.peek();
  };
  return {
    Home: () => player.seek(0),
    End: () => player.seek(player.last.peek()),
    "-": pace(-1),
    "+": pace(1),
    "=": pace(1),
    ...(!target.closest("button, summary, [role=button], article") && { " ": player.toggle }),
  };
}

/** If `pages` is given, the arrows and a clicker's keys move it, and not the timeline. */
function handleKey(
  event: KeyboardEvent,
  { amend }: ParamStore,
  player: Player | undefined,
  pages?: Moves,
): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.isComposing || target.closest("select") || document.querySelector(":popover-open"))
    return;
  if (target.closest("[role=tablist]") && event.key.startsWith("Arrow")) return;
  if (event.key === "Escape" && !target.closest("textarea")) amend({ open: null, pin: null });

  const by = (stops: number) => () => player?.seek(player.cursor.peek() + stops);
  const moves = pages ?? (player && { back: by(-1), next: by(1) });
  if (!moves) return;
  // A presenter's clicker sends these two, so they work from the text box too.
  const actions: Record<string, () => void> = { PageUp: moves.back, PageDown: moves.next };
  if (!target.closest(pages ? "textarea, input" : "textarea, input:not(.scrubber-input)")) {
    Object.assign(
      actions,
      { ArrowLeft: moves.back, ArrowRight: moves.next },
      player && playerKeys(player, target),
    );
  }
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function handleKeys({ params, tab, tabs, showing }: PageState): void {
  addEventListener("keydown", (event) => {
    const { embed, handout } = params.peek();
    const { store, translation, comparison, lesson }: TabState = tabs[tab.peek()];
    if (embed || (lesson && handout)) return;
    const players = {
      translate: translation?.player,
      compare: comparison?.player,
      train: undefined,
    };
    handleKey(event, store, players[showing.peek()], lesson);
  });
}
