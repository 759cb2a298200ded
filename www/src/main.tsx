import { render } from "preact";
import { findAdapter } from "./engine/gpu";
import { followAddress } from "./state/address";
import { comparePlayer } from "./state/compare";
import { acceptDrops } from "./state/files";
import { handleKey } from "./state/keys";
import { FILE } from "./state/link";
import { model, player, tab } from "./state/translate";
import { restoreRuns } from "./train/runs";
import { App } from "./views/App";

const players = { translate: player, compare: comparePlayer, train: null };

void findAdapter();
followAddress(() => {
  player.pause();
  comparePlayer.pause();
});
acceptDrops();
addEventListener("keydown", (event) => {
  const shown = players[tab.peek()];
  if (shown) handleKey(event, shown);
});
const restored = restoreRuns();
// The link's model may be one that was trained here.
if (model.peek().startsWith(FILE)) await restored;
render(<App />, document.getElementById("app") ?? document.body);
