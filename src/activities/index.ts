import type { Services } from "../services.js";
import { askActivities } from "./ask.js";
import { supervised, type Activity } from "./failures.js";
import { ingestActivities } from "./ingest.js";
import { runActivities } from "./runs.js";

const AREAS: ((services: Services) => object)[] = [runActivities, ingestActivities, askActivities];

export function createActivities(services: Services): Record<string, Activity> {
  return supervised(Object.assign({}, ...AREAS.map((area) => area(services))));
}
