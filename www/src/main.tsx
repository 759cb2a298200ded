// The entry of app.js: creates the page's state from the browser, and draws it.

import { effect } from "@preact/signals";
import { render } from "preact";
import { browserAddress } from "./address/history";
import { FILE } from "./address/params";
import { createEngines } from "./engine/engines";
import { findAdapter } from "./engine/gpu";
import { BROWSER } from "./engine/platform";
import { createOfflineUse } from "./offline/page";
import { handleKeys } from "./page/keyboard";
import { createPage, type PageState } from "./page/page";
import { recordedTrace } from "./page/recorded";
import { browserStorage } from "./page/storage";
import { acceptDrops, followLanguage, followScreen } from "./page/window";
import { kindNamed } from "./sources/kinds";
import { App } from "./views/App";
import { createDisplay } from "./widgets/display";
import { guardDoubleClicks } from "./widgets/double-click";

/** Resolves once no live run is awaited. */
function whenIdle({ translation }: PageState): Promise<void> {
  return new Promise((resolve) =>
    effect(() => {
      const { busy, trace } = translation.value.runner;
      if (!busy.value && !trace.value?.recorded) resolve();
    }),
  );
}

async function start(root: HTMLElement): Promise<void> {
  const engines = createEngines(BROWSER);
  const page = createPage({
    address: browserAddress(),
    engines,
    storage: browserStorage(),
    languages: navigator.languages,
    recorded: recordedTrace(),
  });
  void findAdapter().then((adapter) => {
    engines.gpu.adapter.value = adapter;
  });
  followLanguage(page);
  followScreen(page);
  acceptDrops(page);
  handleKeys(page);
  guardDoubleClicks(document.body);

  const { embed, model, text } = page.params.peek();
  const offline = createOfflineUse(engines);
  if (!embed) offline.start(whenIdle(page));
  // The link's model or source may be one that is stored here.
  if (model.startsWith(FILE)) await page.work.library.restored;
  if (kindNamed(text).ownFiles(text).length > 0) await page.work.album.restored;
  root.replaceChildren();
  render(<App page={page} offline={offline} display={createDisplay(document.body)} />, root);
}

const root = document.getElementById("app");
// A page that is opened as a file can start no worker, and index.html says what to do.
if (root && location.protocol !== "file:") await start(root);
