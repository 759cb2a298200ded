import type { JSX } from "preact";
import { navigate } from "../state/address";
import { comparePlayer, shownLanes } from "../state/compare";
import type { Link } from "../state/link";
import { player, runner, tab } from "../state/translate";
import { EngineStatus } from "./chrome/EngineStatus";
import { Share } from "./chrome/Share";
import { CompareTab } from "./compare/CompareTab";
import { Tooltip } from "./figure/Tooltip";
import { TranslateTab } from "./TranslateTab";
import { TrainTab } from "./train/TrainTab";

const TABS: { key: Link["tab"]; name: string; View(): JSX.Element }[] = [
  { key: "translate", name: "Translate", View: TranslateTab },
  { key: "compare", name: "Compare", View: CompareTab },
  { key: "train", name: "Train", View: TrainTab },
];

function show(key: Link["tab"]): void {
  player.pause();
  comparePlayer.pause();
  if (key !== tab.peek()) navigate({ tab: key, step: null });
}

function Tabs(): JSX.Element {
  const move = (event: KeyboardEvent, from: number): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next =
      by &&
      (event.currentTarget as Element).parentElement?.children[
        (from + by + TABS.length) % TABS.length
      ];
    if (!(next instanceof HTMLElement)) return;
    next.focus();
    next.click();
  };
  return (
    <div role="tablist" aria-label="Views">
      {TABS.map(({ key, name }, index) => (
        <button
          key={key}
          type="button"
          role="tab"
          aria-selected={key === tab.value}
          aria-controls="panel"
          tabindex={key === tab.value ? 0 : -1}
          onClick={() => show(key)}
          onKeyDown={(event) => move(event, index)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Header(): JSX.Element {
  const shown = tab.value === "compare" ? shownLanes.value.at(-1)?.runner : runner;
  return (
    <header class="masthead">
      <h1>Unrolled</h1>
      <Tabs />
      {tab.value === "train" ? (
        <span class="engine-status note">Training runs on one CPU thread</span>
      ) : (
        <EngineStatus picture={shown?.picture.value ?? null} />
      )}
      <Share />
    </header>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <div class="page">
        <Header />
        <main>{TABS.map(({ key, View }) => key === tab.value && <View key={key} />)}</main>
      </div>
      <Tooltip />
    </>
  );
}
