// The kinds of failure, by what can be done about them.

import { FaultError, faultOf, rootCause, SourceError } from "../protocol/faults";

/** A call threw in the worker, which goes on working. */
export class Refusal extends FaultError {}

/** The worker crashed, hung or lost its GPU. A new one may do better. */
export class Stopped extends FaultError {}

/** A file did not arrive, so another try may succeed. */
export class LoadError extends FaultError {}

/** The model is one that only the user can bring. */
export class MissingFile extends LoadError {}

/** The engine would not take this input, so asking another engine changes nothing. */
export function isBadInput(thrown: unknown): boolean {
  if (thrown instanceof SourceError) return true;
  const { code } = rootCause(faultOf(thrown));
  return thrown instanceof Refusal && code !== "device" && code !== "unexpected";
}
