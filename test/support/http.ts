import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** Calls the API at `url`. Replies have `status`, `headers` and `body`, parsed if it is JSON. */
export function apiClient(url: string, always: Record<string, string> = {}) {
  async function send(method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { "content-type": "application/json", ...always, ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
  }
  return {
    send,
    get: (path: string, headers = {}) => send("GET", path, undefined, headers),
    post: (path: string, body: unknown = {}, headers = {}) => send("POST", path, body, headers),
    withKey: (key: string) => apiClient(url, { authorization: `Bearer ${key}` }),
  };
}

/** Stands in for an outside service. */
export async function loopbackServer(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
