// The kinds of failure, by what can be done about them.

import { FaultError, faultOf, rootCause } from "../protocol/faults";

/** A call threw in the worker, which goes on working. */
export class Refusal extends FaultError {}

/** The worker crashed, hung or lost its GPU. A new one may do better. */
export class Stopped extends FaultError {}

/** A file did not arrive, so another try may succeed. */
export class LoadError extends FaultError {}

/** The model is one that only the user can bring. */
export class MissingFile extends LoadError {}

/** So is the photo. */
export class MissingPhoto extends LoadError {}

/** The engine would not take this input, so asking another engine changes nothing. */
export function isBadInput(thrown: unknown): boolean {
  const { code } = rootCause(faultOf(thrown));
  if (code === "no_such_photo" || code === "photo_not_downloaded") return true;
  return thrown instanceof Refusal && code !== "device" && code !== "unexpected";
}
