// The kinds of failure, by what can be done about them.

import type { ThrownError } from "../protocol/messages";

/**
 * The engine would not take this input. Asking again, or asking another engine, changes nothing.
 */
export class Refusal extends Error {
  /** It has every property of the error that was thrown in the worker. */
  constructor({ message, ...properties }: ThrownError) {
    super(message);
    Object.assign(this, properties);
  }
}

/** The worker crashed, hung or lost its GPU. A new one may do better. */
export class Stopped extends Error {}

/** A file did not arrive, so another try may succeed. */
export class LoadError extends Error {}

/** The model is one that only the user can bring. */
export class MissingFile extends LoadError {}
