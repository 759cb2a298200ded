import type { ComponentChildren, JSX } from "preact";
import { LessonContext } from "../lesson/progress";
import type { OfflineUse } from "../offline/page";
import { PageContext, type PageState, type TabState, usePage } from "../page/page";
import { ComparisonContext, StoreContext, TranslationContext, useWording } from "../state/context";
import { TrainingContext } from "../train/session";
import type { Display } from "../widgets/display";
import { Guarded } from "./chrome/Guarded";
import { Masthead } from "./chrome/Masthead";
import { LinkFaults } from "./chrome/Notices";
import { OfflineContext } from "./chrome/Offline";
import { CompareTab } from "./compare/CompareTab";
import { ComparisonFigure } from "./compare/ComparisonFigure";
import { Figure } from "./Figure";
import { LessonTab } from "./lesson/LessonTab";
import { Surroundings } from "./Surroundings";
import { TranslateTab } from "./TranslateTab";
import { TrainTab } from "./train/TrainTab";

const VIEWS = { translate: TranslateTab, compare: CompareTab, train: TrainTab, lesson: LessonTab };

/** Gives views the state of one tab, and of no other. */
function InTab({ state, children }: { state: TabState; children: ComponentChildren }): JSX.Element {
  return (
    <StoreContext.Provider value={state.store}>
      <TranslationContext.Provider value={state.translation}>
        <ComparisonContext.Provider value={state.comparison}>
          <TrainingContext.Provider value={state.training}>
            <LessonContext.Provider value={state.lesson}>{children}</LessonContext.Provider>
          </TrainingContext.Provider>
        </ComparisonContext.Provider>
      </TranslationContext.Provider>
    </StoreContext.Provider>
  );
}

function ShownTab(): JSX.Element {
  const { language } = useWording();
  const { tab, tabs, presenting } = usePage();
  const state = tabs[tab.value];
  const View = VIEWS[tab.value];
  const Alone = tab.value === "compare" ? ComparisonFigure : Figure;
  return (
    <InTab state={state}>
      {state.store.param.embed.value ? (
        <main class="embedded" key={language}>
          <Guarded>
            <Alone>
              <LinkFaults />
            </Alone>
          </Guarded>
        </main>
      ) : (
        <div class={presenting.value ? "page presenting" : "page"}>
          <Masthead />
          <main key={language}>
            <Guarded key={tab.value}>
              <View />
            </Guarded>
          </main>
        </div>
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
