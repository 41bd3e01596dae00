import type { Route } from "../route.js";

export function forecastRoutes(): Route[] {
  return [];
}
