import { Refusal } from "../../../platform/errors.js";
import type { Install } from "../../../platform/services.js";
import { VERSION } from "../../../platform/version.js";
import { localDay, MINUTE_MS } from "../../../platform/time/local-time.js";
import { openDocument, type Document, type Hints } from "../../files/reading/document.js";
import type { Client, Service, Source } from "../source.js";
import { download, type Download } from "./download.js";
import { retryAfterMs, SourceError } from "./errors.js";
import { holdBack, takeTurn } from "./pacing.js";
import { parseJson } from "../../../platform/llm/messages.js";

/** A service that asks for a longer pause is left alone until then, and the run fails. */
const MAX_PAUSE_MS = 10 * MINUTE_MS;

function failureOf(service: Service, { status, headers, body }: Download): SourceError | undefined {
  const own = service.failureIn?.({ status, headers, json: parseJson(body.toString()) });
  if (own || status === 200) return own;
  const answered = `it answered ${status}`;
  if (status === 408 || status === 429 || status >= 500) {
    const wait = retryAfterMs(headers);
    return new SourceError(wait && wait > MAX_PAUSE_MS ? "quota" : "passing", answered, wait);
  }
  if (status === 401 || status === 403) {
    const fix = service.keySetting ? `: check ${service.keySetting}` : "";
    return new SourceError("access", answered + fix);
  }
  // football-data answers 300 for a file that it lacks, with the names of similar ones.
  return [300, 402, 404, 410].includes(status)
    ? new SourceError("absent", `${answered}: it has not published this, or not for this plan`)
    : new SourceError("unreadable", answered);
}

function readReply<Value>(
  open: () => Document,
  read: (document: Document) => Value | undefined,
): Value {
  try {
    const value = read(open());
    if (value !== undefined) return value;
    throw new SourceError("unreadable", "the reply does not have the documented shape");
  } catch (error) {
    throw error instanceof Refusal ? new SourceError("unreadable", error.message) : error;
  }
}

/** A client for one run. `hints` say what the run asked for, since replies often do not. */
export function createClient(
  { db, config, clock }: Install,
  { name, service }: Source,
  hints: Hints,
  signal?: AbortSignal,
): Client {
  const base = (config[service.urlSetting] ?? service.defaultUrl).replace(/\/*$/, "/");
  const key = service.keySetting && config[service.keySetting];
  const headers = { "User-Agent": `touchline/${VERSION}`, ...service.headers?.(key) };

  async function request(url: URL): Promise<Buffer> {
    await takeTurn(db, name, service.requestsPerMinute(config), signal);
    const reply = await download(url, headers, config.SOURCE_TIMEOUT_SECONDS, signal);
    const failure = failureOf(service, reply);
    if (!failure) return reply.body;
    await holdBack(db, name, failure);
    throw failure;
  }

  async function cached(url: URL): Promise<Buffer | undefined> {
    const [row] = await db.query<{ body: Buffer }>(
      "SELECT body FROM source_cache WHERE source = $1 AND address = $2 AND expires_at > $3",
      [name, url.href, clock()],
    );
    return row?.body;
  }

  async function keep(url: URL, body: Buffer, cacheMs: number): Promise<void> {
    await db.query("DELETE FROM source_cache WHERE expires_at <= $1", [clock()]);
    await db.query("INSERT INTO source_cache VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING", [
      name,
      url.href,
      body,
      new Date(clock().getTime() + cacheMs),
    ]);
  }

  // Two readers of one run can want the same reply, as absences and line-ups do.
  const replies = new Map<string, Buffer>();
  return {
    async get(path, read, cacheMs) {
      const url = new URL(path, base);
      try {
        const kept = cacheMs ? await cached(url) : undefined;
        const body = kept ?? replies.get(path) ?? (await request(url));
        replies.set(path, body);
        const today = localDay("UTC", clock());
        const value = readReply(() => openDocument(path, body, { ...hints, today }), read);
        if (cacheMs && !kept) await keep(url, body, cacheMs);
        return value;
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        // Some services quote the key back in their complaint.
        const cause = key ? error.message.replaceAll(key, "[key]") : error.message;
        throw new SourceError(error.fault, `${name} ${path}: ${cause}`, error.waitMs);
      }
    },
  };
}
