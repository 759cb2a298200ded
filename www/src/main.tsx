import { render } from "preact";
import { findAdapter } from "./engine/gpu";
import { followAddress } from "./state/address";
import { handleKey } from "./state/keys";
import { player } from "./state/translate";
import { App } from "./views/App";

void findAdapter();
followAddress(player.pause);
addEventListener("keydown", (event) => handleKey(event, player));
render(<App />, document.getElementById("app") ?? document.body);
