import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Engines } from "../engine/engines";
import type { Language } from "../language/language";
import { wordingIn } from "../language/wording";
import { EnginesContext, WordingContext } from "../state/context";
import { type Display, DisplayContext } from "../widgets/display";
import { Tooltip } from "../widgets/Tooltip";

interface Props {
  engines: Engines;
  language: Language;
  display: Display;
  children: ComponentChildren;
}

/** Provides what every view needs, on the page and in an embedded figure alike. */
export function Surroundings({ engines, language, display, children }: Props): JSX.Element {
  const wording = useMemo(() => wordingIn(language), [language]);
  return (
    <EnginesContext.Provider value={engines}>
      <WordingContext.Provider value={wording}>
        <DisplayContext.Provider value={display}>
          {children}
          <Tooltip />
        </DisplayContext.Provider>
      </WordingContext.Provider>
    </EnginesContext.Provider>
  );
}
