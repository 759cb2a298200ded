// How views reach the state. A view sees only the state of the tab or figure that it is in.

import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Engines } from "../engine/engines";
import type { Wording } from "../language/wording";
import type { ComparisonState } from "./comparison";
import type { ParamStore } from "./store";
import type { TranslationState } from "./translation";

/** A context that has no default, and the hook that reads it. */
export function requiredContext<Value>(name: string): [Context<Value | undefined>, () => Value] {
  const context = createContext<Value | undefined>(undefined);
  const useValue = (): Value => {
    const value = useContext(context);
    if (!value) throw new Error(`there is no ${name} here`);
    return value;
  };
  return [context, useValue];
}

export const [WordingContext, useWording] = requiredContext<Wording>("language");
export const [EnginesContext, useEngines] = requiredContext<Engines>("engine");
export const [StoreContext, useStore] = requiredContext<ParamStore>("store");
export const [TranslationContext, useTranslation] =
  requiredContext<TranslationState>("translation");
export const [ComparisonContext, useComparison] = requiredContext<ComparisonState>("comparison");
