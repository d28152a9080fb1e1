export const EXIT = { checkFailed: 1, badInput: 2, unavailable: 3, overCeiling: 4, interrupted: 130 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A failure that is not a bug: it names its cause and the next step, and is shown with no stack trace. */
export class Problem extends Error {
  constructor(
    cause: string,
    readonly next: string,
    readonly exitCode: ExitCode = EXIT.badInput,
  ) {
    super(cause);
  }
}

/** The result, or the `Problem` in its place. A bug is still thrown. */
export function attempt<T>(work: () => T): T | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}
