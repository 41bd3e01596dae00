import type { Tool as ToolListing } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Operation } from "../operations/operation.js";
import { inputSchemaOf } from "./arguments.js";
import { outputSchemaOf } from "./results.js";

/** How a tool differs from its operation. Most need no entry. */
interface Fitting {
  /** Another operation that does the same and more. */
  servedBy?: string;
  /** Follows the operation's summary. */
  advice?: string;
  /** Bulky parts of the reply. A path passes through lists. */
  omit?: string[];
}

export interface Tool {
  operation: Operation;
  omit: string[];
  listing: ToolListing;
}

/** The running of the service, and what another tool covers. Each would only cost a model context. */
const NOT_TOOLS = new Set(
  `get_metrics list_schedules list_sources list_ingest_runs list_runs get_run list_clubs get_league
   get_panel list_calls list_outside_forecasts list_prices export_matches estimate_experiment settle get_experiment backtest_league backtest_leagues project_assuming get_ask_status bracket
   list_conversations get_conversation get_result_csv get_result_xlsx mark_answer save_question`.split(
    /\s+/,
  ),
);

const under = (path: string, names: string[]): string[] => names.map((name) => `${path}.${name}`);
const WORKINGS = ["facts", "usage", "agent_outputs", "baseline", "temporal_url", "workflow_id"];
const QUERY_COPIES = ["executed_sql", "formatted"];
const ANSWER = ["steps", ...under("result", QUERY_COPIES), ...under("other_results", QUERY_COPIES)];
const VENUE_RECORDS = under("items", ["home", "away"]);

const FITTINGS: Record<string, Fitting> = {
  list_matches: {
    advice:
      "For the next fixtures, set status to scheduled. For the latest results, set status to " +
      "finished and order to desc. get_match adds statistics and odds.",
    omit: under("items", ["stats", "odds", "sources", "country", "advice"]),
  },
  predict: {
    advice:
      "It runs the panel of analysts on a stored fixture, and keeps the result. " +
      "For quick chances of any two teams, use forecast.",
    omit: WORKINGS,
  },
  list_predictions: { omit: under("items", [...WORKINGS, "markets", "advice"]) },
  get_prediction: { omit: ["usage"] },
  get_scoreboard: { omit: ["items.running"] },
  standings: { omit: [...VENUE_RECORDS, "phases.items"] },
  ratings: { omit: ["items.history"] },
  project: {
    servedBy: "project_assuming",
    omit: ["items.positions", "fixtures.swings", "fixtures.chances"],
  },
  project_history: { omit: ["items.zones"] },
  review: { omit: ["sections"] },
  explore_schema: { advice: "Read this before you write SQL for run_sql." },
  run_sql: {
    advice:
      "One PostgreSQL SELECT. If status is awaiting_approval, an admin must decide: " +
      "call get_answer with the id later.",
    omit: ["executed_sql", ...ANSWER],
  },
  ask: {
    advice:
      "If status is needs_choice, put answer and choices to the person, then ask again with their reply and the conversation_id.",
    omit: ANSWER,
  },
  get_answer: { omit: ANSWER },
  get_result: { omit: ["executed_sql"] },
};

/** What an admin does, and whatever deletes, is left to a person: a model approves nothing. */
function isTool({ name, route, permission, uploads, mediaType, output }: Operation): boolean {
  if (!route || route.startsWith("DELETE") || uploads || NOT_TOOLS.has(name)) return false;
  if (permission === "admin" || permission === "public") return false;
  return mediaType ? mediaType !== "text/event-stream" : output !== undefined;
}

function toolOf(named: Operation, all: readonly Operation[]): Tool {
  const { servedBy, advice, omit = [] } = FITTINGS[named.name] ?? {};
  const operation = all.find(({ name }) => name === servedBy) ?? named;
  const { summary, route, permission, output, pending, mediaType } = operation;
  const replies = [output, pending?.output, mediaType && z.object({ text: z.string() })];
  const listing: ToolListing = {
    name: named.name,
    description: [summary.replace(/\.?$/, "."), advice].filter(Boolean).join(" "),
    inputSchema: inputSchemaOf(operation),
    outputSchema: outputSchemaOf([...new Set(replies.filter((each) => !!each))], omit),
    annotations: {
      readOnlyHint: route!.startsWith("GET") || permission !== "predict",
      destructiveHint: false,
      openWorldHint: false,
    },
  };
  return { operation, omit, listing };
}

export function toolsOf(operations: readonly Operation[]): Tool[] {
  return operations.filter(isTool).map((operation) => toolOf(operation, operations));
}
