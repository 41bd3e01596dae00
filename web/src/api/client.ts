import type { Problem, Run } from "../../../src/schemas";
import { defineWords, wordsOf } from "../language";

const WORDS = defineWords({
  en: {
    unreachable: "Touchline cannot be reached. Is it still running?",
    failed: "Touchline could not answer. Try again in a moment.",
  },
  zh: {
    unreachable: "无法连接 Touchline。它还在运行吗？",
    failed: "Touchline 未能响应，请稍后再试。",
  },
});

const KEY = "touchline-key";

/** An event of the window: a key was revoked, or the first one was made. */
export const KEY_REFUSED = "touchline-key-refused";

export type Params = Record<string, string | number | boolean | null | undefined>;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function storedKey(): string | null {
  return localStorage.getItem(KEY);
}

export function storeKey(key: string | null): void {
  if (key) localStorage.setItem(KEY, key);
  else localStorage.removeItem(KEY);
}

/** Leaves out parameters with no value. */
export function withParams(path: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Throws an ApiError with the problem's own words, unless the reply is a success. */
export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  const key = storedKey();
  if (key) headers.set("Authorization", `Bearer ${key}`);
  const response = await fetch(`/api/v1${path}`, { ...init, headers }).catch(() => {
    throw new ApiError(503, wordsOf(WORDS).unreachable);
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event(KEY_REFUSED));
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  throw new ApiError(response.status, problem.detail ?? wordsOf(WORDS).failed);
}

export async function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return (await send(path, { signal })).json() as Promise<Reply>;
}

function withJson(method: string, body: object, more = {}): RequestInit {
  const headers = { "Content-Type": "application/json", ...more };
  return { method, headers, body: JSON.stringify(body) };
}

export async function post<Reply>(path: string, body: object = {}, headers = {}): Promise<Reply> {
  return (await send(path, withJson("POST", body, headers))).json() as Promise<Reply>;
}

export function put(path: string, body: object): Promise<Response> {
  return send(path, withJson("PUT", body));
}

/** Starts a workflow without waiting for it. */
export function start(path: string, body: object): Promise<Run> {
  return post<Run>(path, body, { Prefer: "respond-async" });
}

/** A plain link cannot carry the key. */
export async function download(path: string, fileName: string, init?: RequestInit): Promise<void> {
  saveFile(await (await send(path, init)).blob(), fileName);
}

export function saveFile(file: Blob, fileName: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
