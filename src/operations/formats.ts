import { toCsv, type CsvRow } from "../platform/csv.js";
import { Refusal } from "../platform/errors.js";
import { perform, TextReply, type Call, type Operation } from "./operation.js";

export type Format = "json" | "csv" | "md";

const MOST_ROWS = 20_000;
const PAGE_ROWS = 200;

export function formatsOf({ csv, markdown }: Pick<Operation, "csv" | "markdown">): Format[] {
  return ["json", ...(csv ? ["csv" as const] : []), ...(markdown ? ["md" as const] : [])];
}

/** Each page of an operation's reply, from the input's cursor on. */
export async function* pagesOf<Services, Input, Reply>(
  operation: Operation<Services, Input, Reply>,
  services: NoInfer<Services>,
  input: NoInfer<Input>,
  call: Partial<Call> = {},
): AsyncGenerator<Reply> {
  for (let page = input; !call.signal?.aborted;) {
    const reply = await perform(operation, services, page, call);
    yield reply;
    const cursor = (reply as { next_cursor?: string | null }).next_cursor;
    if (!cursor) return;
    page = { ...input, cursor };
  }
}

/** An operation's reply as CSV or Markdown. A list comes whole, not a page at a time. */
export async function performAsText<Services, Input, Reply>(
  format: Exclude<Format, "json">,
  operation: Operation<Services, Input, Reply>,
  services: NoInfer<Services>,
  input: NoInfer<Input>,
  call: Partial<Call> = {},
): Promise<TextReply> {
  if (format === "md") {
    const reply = await perform(operation, services, input, call);
    return new TextReply(operation.markdown!(reply), undefined, "text/markdown; charset=utf-8");
  }
  const isPaged = "cursor" in (operation.input?.shape ?? {});
  const rows: CsvRow[] = [];
  const first = isPaged ? { ...input, limit: PAGE_ROWS, cursor: undefined } : input;
  for await (const reply of pagesOf(operation, services, first, call)) {
    if (rows.push(...operation.csv!(reply)) > MOST_ROWS) {
      const fix = "Ask for one league or season at a time.";
      throw new Refusal("too_large", `A CSV has at most ${MOST_ROWS} rows. ${fix}`);
    }
  }
  const name = `${operation.name.replace("list_", "")}.csv`;
  return new TextReply(toCsv(rows), name, "text/csv; charset=utf-8");
}
