import type { APIError } from "openai";
import type { ModelFault } from "./errors.js";

const SPENT_QUOTA = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded/;
const TOO_LONG = /exceed_context_size|context_length|context (size|length|window)/i;
const LOADING = /loading model/i;
const LOADING_WAIT_MS = 10_000;
// A wait beyond this is a closed door, and the prediction is better off failing open.
const LONGEST_WAIT_MS = 5 * 60_000;

/** Everything the server said about an error, for matching against. */
export function complaintOf(error: APIError): string {
  return [error.message, error.param, error.code, error.type].filter(Boolean).join(" ");
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const candidates = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  const wait = candidates.find((each) => each > 0);
  return wait && Math.ceil(wait);
}

/** What an HTTP error means: whether to try again and when, and what the operator can do. */
export function diagnose(error: APIError): ModelFault & { advice?: string } {
  const { status = 0, headers } = error;
  const complaint = complaintOf(error);
  const final = (advice: string): ModelFault & { advice: string } => ({ retryable: false, advice });
  if (status === 402 || SPENT_QUOTA.test(complaint)) return final("The account's quota is spent.");
  if (status === 401 || status === 403) return final("Check LLM_API_KEY.");
  if (status === 404)
    return final("Check the model's name, and LLM_BASE_URL (it often ends in /v1).");
  if (complaint.includes("--jinja")) return final("Start llama-server with --jinja.");
  // llama.cpp's slots can share one context, which a later call may find less full.
  if (status === 500 && /context size has been exceeded/i.test(complaint))
    return {
      retryable: true,
      advice: "Give the model a larger context, or lower LLM_CONCURRENCY.",
    };
  if (TOO_LONG.test(complaint))
    return final("Give the model a larger context, or lower LLM_MAX_TOKENS.");

  const wait = retryAfterMs(headers) ?? (LOADING.test(complaint) ? LOADING_WAIT_MS : undefined);
  if (wait && wait > LONGEST_WAIT_MS)
    return final(`It asks for a wait of ${Math.round(wait / 60_000)} minutes.`);
  const told = headers?.get("x-should-retry");
  const passing = status >= 500 || [408, 409, 429].includes(status);
  return { retryable: told ? told === "true" : passing, retryAfterMs: wait };
}
