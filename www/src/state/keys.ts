// Escape and the timeline's keys, wherever the focus is, unless the focused control has its own use for them.

import { amend } from "./address";
import { type Player, SPEEDS } from "./player";

export function handleKey(event: KeyboardEvent, player: Player): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.isComposing || target.closest("select") || document.querySelector(":popover-open"))
    return;
  if (target.closest("[role=tablist]") && event.key.startsWith("Arrow")) return;
  if (event.key === "Escape" && !target.closest("textarea")) amend({ open: null, pin: null });

  const by = (stops: number) => () => player.seek(player.cursor.peek() + stops);
  const pace = (change: number) => () => {
    const now = SPEEDS.indexOf(player.speed.peek());
    player.speed.value = SPEEDS[now + change] ?? player.speed.peek();
  };
  // A presenter's clicker sends these two, so they work from the text box too.
  const actions: Record<string, () => void> = { PageUp: by(-1), PageDown: by(1) };
  if (!target.closest("textarea, input:not(.scrubber-input)")) {
    Object.assign(actions, {
      ArrowLeft: by(-1),
      ArrowRight: by(1),
      Home: () => player.seek(0),
      End: () => player.seek(player.last.peek()),
      "-": pace(-1),
      "+": pace(1),
      "=": pace(1),
    });
    if (!target.closest("button, summary, [role=button]")) actions[" "] = player.toggle;
  }
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
