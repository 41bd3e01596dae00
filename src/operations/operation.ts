import type { z } from "zod";
import { LOCAL_ADMIN, type Caller, type Permission } from "../platform/access/caller.js";
import { describeIssues, Refusal } from "../platform/errors.js";
import type { Stack } from "./use-cases/connection.js";
import type { CsvRow } from "../platform/csv.js";

export interface Call {
  caller: Caller;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
}

/** Work that a run does. A caller may wait for its result, or follow the run. */
export class Started<Result> {
  constructor(
    readonly runId: string,
    readonly result: () => Promise<Result>,
    /** An earlier run had already done the work. */
    readonly cached = false,
  ) {}
}

/** A reply that is text, by default of the operation's `mediaType`. With a name, it is a file to save. */
export class TextReply {
  constructor(
    readonly text: string,
    readonly fileName?: string,
    readonly mediaType?: string,
  ) {}
}

/** A file that is not text, of the operation's `mediaType`. */
export class FileReply {
  constructor(
    readonly bytes: Uint8Array,
    readonly fileName: string,
  ) {}
}

export interface StreamEvent {
  event: string;
  data: unknown;
}

/** One thing that Touchline can do. Its route and its OpenAPI entry follow from this. */
export interface Operation<Services = Stack, Input = Record<string, unknown>, Reply = unknown> {
  name: string;
  summary: string;
  permission: Permission | "public";
  /**
   * Under /api/v1. Fields of the input that it does not name in braces are the body of a POST or a PUT, or
   * else the query. With no route, only the command line offers the operation.
   */
  route?: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  input?: z.ZodObject & z.ZodType<Input>;
  /** What the reply is, in a few words. */
  returns: string;
  /** The reply or, for a stream, each event. A run with none is never waited for by a route. */
  output?: z.ZodType;
  /** For a `TextReply`, or `text/event-stream` for an iterable of `StreamEvent`. */
  mediaType?: string;
  /** It replies with `Started`. */
  startsRun?: true;
  /** It adds a row, which is its reply. */
  creates?: true;
  /** Its input has `files`, within the limits that this states. */
  uploads?: true;
  /** A reply that waits for a person, and the route at which it can be read again. */
  pending?: { output: z.ZodType; at(reply: never): string | undefined };
  /** The reply as rows, and as an article. With either, its route takes `format`. */
  csv?(reply: NoInfer<Reply>): CsvRow[];
  markdown?(reply: NoInfer<Reply>): string;
  /** What a remote caller gets in place of the whole reply. It may refuse. */
  remoteReply?(reply: NoInfer<Reply>): unknown;
  run(services: Services, input: Input, call: Call): Promise<Reply>;
}

/** Checks a handler against its input's schema. */
export function operation<Services, Reply, Input = Record<string, never>>(
  definition: Operation<Services, Input, Reply>,
): Operation<Services, Input, Reply> {
  return definition;
}

export function checkPermission(
  { permission }: Pick<Operation, "permission">,
  { role, permissions }: Caller,
): void {
  if (permission === "public" || permissions.includes(permission)) return;
  throw new Refusal("forbidden", `The ${role} role lacks the ${permission} permission.`);
}

/** A value that fits its schema, or a refusal that names the fields that do not. */
export function validated<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Refusal("invalid", describeIssues(parsed.error, 5).slice(0, 1000));
}

/** Runs an operation on input that its adapter has checked, by default as the local admin. */
export async function perform<Services, Input, Reply>(
  operation: Operation<Services, Input, Reply>,
  services: NoInfer<Services>,
  input: NoInfer<Input>,
  { caller = LOCAL_ADMIN, signal = new AbortController().signal }: Partial<Call> = {},
): Promise<Reply> {
  checkPermission(operation, caller);
  return operation.run(services, input, { caller, signal });
}
