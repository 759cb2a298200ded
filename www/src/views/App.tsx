import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { OfflineUse } from "../offline/page";
import { PageContext, type PageState, usePage } from "../page/page";
import { useWording } from "../state/context";
import type { Display } from "../widgets/display";
import { Guarded } from "./chrome/Guarded";
import { Masthead } from "./chrome/Masthead";
import { LinkFaults } from "./chrome/Notices";
import { OfflineContext } from "./chrome/Offline";
import { CompareTab } from "./compare/CompareTab";
import { ComparisonFigure } from "./compare/ComparisonFigure";
import { Figure } from "./Figure";
import { InTab } from "./InTab";
import { LessonTab } from "./lesson/LessonTab";
import { Surroundings } from "./Surroundings";
import { AddingSlides } from "./slides/AddSlide";
import { SlidesTab } from "./slides/SlidesTab";
import { TranslateTab } from "./TranslateTab";
import { TrainTab } from "./train/TrainTab";

const VIEWS = {
  translate: TranslateTab,
  compare: CompareTab,
  train: TrainTab,
  lesson: LessonTab,
  slides: SlidesTab,
};

function ShownTab(): JSX.Element {
  const { language } = useWording();
  const { tab, shown, params, presenting, pages } = usePage();
  const embedded = useComputed(() => params.value.embed);
  const layout = presenting.value ? (pages.value ? "presenting" : "projected") : "";
  const View = VIEWS[tab.value];
  const Alone = tab.value === "compare" ? ComparisonFigure : Figure;
  return (
    <InTab state={shown.value}>
      {embedded.value ? (
        <main class="embedded" key={language}>
          <Guarded>
            <Alone>
              <LinkFaults />
            </Alone>
          </Guarded>
        </main>
      ) : (
        <AddingSlides>
          <div class={`page ${layout}`}>
            <Masthead />
            <main key={language}>
              <Guarded key={tab.value}>
                <View />
              </Guarded>
            </main>
          </div>
        </AddingSlides>
      )}
    </InTab>
  );
}

export function App({
  page,
  offline,
  display,
}: {
  page: PageState;
  offline: OfflineUse;
  display: Display;
}): JSX.Element {
  return (
    <Surroundings engines={page.engines} language={page.language.value} display={display}>
      <PageContext.Provider value={page}>
        <OfflineContext.Provider value={offline}>
          <ShownTab />
        </OfflineContext.Provider>
      </PageContext.Provider>
    </Surroundings>
  );
}
