import type { Stack } from "../../client/connection.js";
import type { Route } from "../route.js";
import { askRoutes } from "./ask.js";
import { dataRoutes } from "./data.js";
import { forecastRoutes } from "./forecast.js";
import { runRoutes } from "./runs.js";

const AREAS: ((stack: Stack) => Route[])[] = [forecastRoutes, runRoutes, dataRoutes, askRoutes];

export function allRoutes(stack: Stack): Route[] {
  return AREAS.flatMap((area) => area(stack));
}
