import type { Route } from "../route.js";

export function dataRoutes(): Route[] {
  return [];
}
