import type { ZodError } from "zod";

export type RefusalKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "unavailable";

/**
 * A failure with a message written for the user: what was wrong, where, and what to do. The API
 * turns it into a problem document, the CLI prints it, and an activity does not retry it.
 */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: RefusalKind,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Each field that does not fit its schema, with the cause. */
export function describeIssues({ issues }: ZodError, most = Infinity): string {
  return issues
    .slice(0, most)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

/** For `.catch`: a refusal becomes the result, and any other failure goes on. */
export function keepRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** What `work` returns, or undefined if it is refused. */
export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    return void keepRefusal(error);
  }
}
