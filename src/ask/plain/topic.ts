import type { Sql } from "../../platform/db/database.js";
import type { Words } from "../../platform/language.js";
import type { Cell } from "../schemas.js";
import type { Names } from "./names.js";
import type { Reading } from "./reading.js";

export type Row = Record<string, Cell>;

/** A question as it was read, and what is needed to look up its leagues and seasons. */
export interface Asking extends Reading {
  db: Sql;
  now: Date;
  names: Names;
}

/** The query that answers a question, and how to put its rows into words. */
export interface Plan {
  sql: string;
  say(rows: [Row, ...Row[]]): Words;
  /** For a result with no rows. */
  none: Words;
  /** Follows either. */
  note?: Words;
}

/** One kind of question that needs no model. */
export interface Topic {
  name: string;
  /** See `fits`. */
  shapes: string[];
  /** Undefined if the question has a shape of this topic but does not mean it. */
  plan(asking: Asking): Promise<Plan | undefined>;
}
