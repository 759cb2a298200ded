// The top row: the tabs, the engine, the language, presenting, offline use and sharing.

import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Tab } from "../../address/params";
import { CODES, LANGUAGES } from "../../language/language";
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

/** 中文 as strokes, since a device that shows the page in English may have no Chinese font. */
function Zhongwen(): JSX.Element {
  return (
    <svg class="icon zhongwen" viewBox="0 0 50 24" aria-hidden="true">
      <path d="M3.5 16.5v-10h17v10m-17-1.5h17M12 1.5v21" />
      <path d="m37 1.5 1.5 3.5M28 6h20M43.5 6c-1.5 8-6.5 13.5-15.5 16.3M32.5 6c1.5 8 6.5 13.5 15.5 16.3" />
    </svg>
  );
}

function LanguageSwitch(): JSX.Element {
  const { amend } = useStore();
  const t = useWording();
  return (
    <>
      {CODES.filter((code) => code !== t.language).map((lang, index) => (
        <button
          key={index}
          type="button"
          class="action"
          lang={LANGUAGES[lang].tag}
          aria-label={LANGUAGES[lang].name}
          onClick={() => amend({ lang })}
        >
          {lang === "zh" ? <Zhongwen /> : LANGUAGES[lang].name}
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
