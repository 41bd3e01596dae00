import type { Route } from "../route.js";

export function askRoutes(): Route[] {
  return [];
}
