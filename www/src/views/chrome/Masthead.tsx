// The top row: the tabs, the engine, the language, presenting, offline use and sharing.

import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Tab } from "../../address/params";
import { CODES, localeOf } from "../../language/language";
import type { Phrase } from "../../language/phrases";
import { usePage } from "../../page/page";
import { ComparisonContext, useStore, useWording } from "../../state/context";
import { AddSlideButton } from "../slides/AddSlide";
import { EngineStatus } from "./EngineStatus";
import { NewVersion, Offline } from "./Offline";
import { PresentButton, PresenterTools } from "./Presenter";
import { Share } from "./Share";

const TABS: { key: Tab; name: Phrase }[] = [
  { key: "translate", name: "Translate" },
  { key: "compare", name: "Compare" },
  { key: "train", name: "Train" },
  { key: "lesson", name: "Lesson" },
  { key: "slides", name: "Slides" },
];

function Tabs(): JSX.Element {
  const t = useWording();
  const { tab, show } = usePage();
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
    <div role="tablist" aria-label={t("Views")}>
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
          {t(name)}
        </button>
      ))}
    </div>
  );
}

function LanguageSwitch(): JSX.Element {
  const { amend } = useStore();
  const t = useWording();
  const others = CODES.filter((code) => code !== t.language).map(localeOf);
  return (
    <>
      {others.map(({ code, tag, name, strokes }, index) => (
        <button
          key={index}
          type="button"
          class="action"
          lang={tag}
          aria-label={name}
          onClick={() => amend({ lang: code })}
        >
          {strokes ? (
            <svg class="icon strokes" viewBox="0 0 50 24" aria-hidden="true">
              <path d={strokes} />
            </svg>
          ) : (
            name
          )}
        </button>
      ))}
    </>
  );
}

export function Masthead(): JSX.Element {
  const t = useWording();
  const { showing, translation, pages, presenting } = usePage();
  const comparison = useContext(ComparisonContext);
  const shown =
    showing.value === "compare" ? comparison?.shownLanes.value.at(-1) : translation.value;
  return (
    <header class="masthead">
      <h1>Unrolled</h1>
      <Tabs />
      {showing.value === "train" ? (
        <span class="engine-status note">{t("Training runs on one CPU thread")}</span>
      ) : (
        <EngineStatus trace={shown?.runner.trace.value ?? null} />
      )}
      {presenting.value && !pages.value ? (
        <PresenterTools />
      ) : (
        <>
          <AddSlideButton />
          {!pages.value && <PresentButton />}
          <LanguageSwitch />
          <Offline />
          <Share />
        </>
      )}
      <NewVersion />
    </header>
  );
}
