// Reading numbers that may not have arrived yet, or that never will.

/** Its `cause`, if it has one, is why the number will not arrive. */
export class Missing extends Error {}

export function need<Value>(value: Value | undefined | null | false): Value {
  if (!value) throw new Missing();
  return value;
}

function outcomeOf<Value>(read: () => Value): { value?: Value; failure?: Error | undefined } {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof Missing) return { failure: error.cause as Error | undefined };
    throw error;
  }
}

/**
 * Gives `undefined` until all that `read` asks for has arrived. A view that called it is then drawn
 * again.
 */
export function attempt<Value>(read: () => Value): Value | undefined {
  return outcomeOf(read).value;
}

/** The first error that keeps one of `reads` from its numbers. */
export function failureOf(reads: (() => unknown)[]): Error | undefined {
  return reads.map((read) => outcomeOf(read).failure).find(Boolean);
}
