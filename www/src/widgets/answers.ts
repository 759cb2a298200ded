// Numbers that are not in the trace, asked of the engine.

import { useEffect, useState } from "preact/hooks";
import { faultOf } from "../protocol/faults";
import type { AnswerTo, QueryKind, QueryOf } from "../protocol/messages";
import { useEngines, useWording } from "../state/context";

export interface Asked<Answer> {
  /** The newest answer. While `busy` is true, it answers an earlier query. */
  answer?: Answer | undefined;
  fault?: string | undefined;
  busy: boolean;
}

/** Asks whenever `query` is another object, so it must be memoised. `null` asks nothing. */
export function useAnswer<Kind extends QueryKind>(
  model: string,
  kind: Kind,
  query: QueryOf<Kind> | null,
): Asked<AnswerTo<Kind>> {
  const t = useWording();
  const { withEngine } = useEngines();
  const [last, setLast] = useState<{ query?: unknown; answer?: AnswerTo<Kind>; fault?: string }>(
    {},
  );
  useEffect(() => {
    if (!query) return;
    const asking = new AbortController();
    withEngine("cpu", (client) => client.answer(model, kind, query, asking.signal)).then(
      (answer) => setLast({ query, answer }),
      (error: Error) =>
        asking.signal.aborted || setLast({ query, fault: t.explain(faultOf(error)) }),
    );
    return () => asking.abort();
  }, [model, kind, query]);
  return query
    ? { answer: last.answer, fault: last.fault, busy: last.query !== query }
    : { busy: false };
}
