import type { JSX } from "preact";
import { runner } from "../state/translate";
import { EngineStatus } from "./chrome/EngineStatus";
import { Tooltip } from "./figure/Tooltip";
import { TranslateTab } from "./TranslateTab";

function Header(): JSX.Element {
  return (
    <header class="masthead">
      <h1>Unrolled</h1>
      <div role="tablist" aria-label="Views">
        <button type="button" role="tab" aria-selected="true" aria-controls="panel">
          Translate
        </button>
      </div>
      <EngineStatus picture={runner.picture.value} />
    </header>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <div class="page">
        <Header />
        <main>
          <TranslateTab />
        </main>
      </div>
      <Tooltip />
    </>
  );
}
