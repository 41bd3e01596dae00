import type { Specialist } from "../specialist.js";
import { form } from "./form.js";
import { h2h } from "./h2h.js";
import { homeAway } from "./home-away.js";
import { injuries } from "./injuries.js";
import { stats } from "./stats.js";

export const SPECIALISTS = { h2h, form, stats, home_away: homeAway, injuries } satisfies Record<
  string,
  Specialist
>;

export type Agent = keyof typeof SPECIALISTS;

export const AGENTS = Object.keys(SPECIALISTS) as Agent[];

export function byAgent<Value>(of: (agent: Agent) => Value): Record<Agent, Value> {
  return Object.fromEntries(AGENTS.map((agent) => [agent, of(agent)])) as Record<Agent, Value>;
}
