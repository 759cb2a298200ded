import { render } from "preact";
import { findAdapter } from "./engine/gpu";
import { followAddress } from "./state/address";
import { comparePlayer } from "./state/compare";
import { acceptDrops } from "./state/files";
import { handleKey } from "./state/keys";
import { player, tab } from "./state/translate";
import { App } from "./views/App";

void findAdapter();
followAddress(() => {
  player.pause();
  comparePlayer.pause();
});
acceptDrops();
addEventListener("keydown", (event) =>
  handleKey(event, tab.peek() === "compare" ? comparePlayer : player),
);
render(<App />, document.getElementById("app") ?? document.body);
