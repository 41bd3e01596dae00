import type { Request } from "express";
import { LOCAL_ADMIN, type Caller } from "../access/caller.js";
import type { Stack } from "../client/connection.js";
import { Refusal } from "../errors.js";

export type Authenticate = (request: Request) => Promise<Caller>;

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Stops a page on another site, or one that rebinds its name to us, from acting as the admin. */
function refuseOtherSites(request: Request): void {
  const { host = "", origin, "sec-fetch-site": site } = request.headers;
  const sameOrigin = origin === undefined || origin === `http://${host}`;
  if (!isLoopback(host.replace(/:\d+$/, "")) || !sameOrigin || site === "cross-site") {
    throw new Refusal("forbidden", "Requests from other origins or host names are refused.");
  }
}

export function authenticator({ config }: Stack): Authenticate {
  if (!isLoopback(config.HOST)) throw new Refusal("invalid", "HOST must be a loopback address.");
  return async (request) => {
    refuseOtherSites(request);
    return LOCAL_ADMIN;
  };
}
