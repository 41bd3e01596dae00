import { Refusal } from "../../platform/errors.js";

/** What one query may use, with all the checks on it. */
export interface Limits {
  timeoutMs: number;
  /** Of its result. */
  maxBytes: number;
  memoryBytes: number;
  tempBytes: number;
}

/** What the server said of a query: its code and message, without detail, hint or context. */
export class QueryError extends Refusal {
  constructor(
    readonly code: string,
    message: string,
    /** Whether it arose while rows were being read, so that its message may quote one. */
    readonly onRows = false,
  ) {
    super("invalid", message);
  }
}

export type Stop = "time" | "memory" | "temp" | "bytes" | "cancelled";

export function stoppedFor(
  why: Stop,
  { timeoutMs, maxBytes }: Pick<Limits, "timeoutMs" | "maxBytes">,
): Refusal {
  const less = "Read fewer rows, or build smaller values.";
  switch (why) {
    case "time":
      return new QueryError(
        "57014",
        `The query was stopped at the ${timeoutMs / 1000} s time-out.`,
      );
    case "memory":
      return new Refusal("too_large", `The query needs too much memory (ASK_MEMORY_MB). ${less}`);
    case "temp":
      return new Refusal(
        "too_large",
        `The query needs too much space for temporary files (ASK_TEMP_MB). ${less}`,
      );
    case "bytes":
      return new Refusal(
        "too_large",
        `One row is over the limit of ${maxBytes.toLocaleString("en")} bytes. Select less.`,
      );
    case "cancelled":
      return new Refusal("conflict", "The query was stopped, as its caller cancelled or left.");
  }
}
