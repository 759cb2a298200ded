import type { ComponentChildren, JSX } from "preact";
import { LessonContext } from "../lesson/progress";
import type { TabState } from "../page/page";
import { ComparisonContext, StoreContext, TranslationContext } from "../state/context";
import { TrainingContext } from "../train/session";

/** Gives views the state of one tab or slide, and of no other. */
export function InTab({
  state,
  children,
}: {
  state: TabState;
  children: ComponentChildren;
}): JSX.Element {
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
