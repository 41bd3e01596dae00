// PostgreSQL's parser cannot vouch for ClickHouse's dialect. So no text of a query is passed on:
// the statement is written afresh from the guarded tree, and whatever is not known here is refused.
import type { CommonTableExpr, JoinExpr, Node, ResTarget, SelectStmt } from "libpg-query";
import { ctesOf, partsOf, RESERVED, selectIn } from "../../guard/tree.js";
import { Expressions, identifier, wholeNumber } from "./expressions.js";
import { nameOf, unsupported } from "./functions.js";

export interface Statement {
  query: string;
  query_params: Record<string, string>;
}

const JOINS = new Map(
  ["INNER", "LEFT", "RIGHT", "FULL"].map((kind) => [`JOIN_${kind}`, `ALL ${kind} JOIN`]),
);
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/** The name that PostgreSQL would give a column. */
function defaultName(node: Node): string | undefined {
  if ("ColumnRef" in node) return partsOf(node.ColumnRef.fields).at(-1) ?? undefined;
  if ("TypeCast" in node) return defaultName(node.TypeCast.arg!);
  return "FuncCall" in node ? nameOf(node.FuncCall) : undefined;
}

function isCondition(node: Node): boolean {
  if ("BoolExpr" in node || "NullTest" in node) return true;
  if (!("A_Expr" in node) || node.A_Expr.kind === "AEXPR_NULLIF") return false;
  return node.A_Expr.kind !== "AEXPR_OP" || /^[<=>]+$/.test(partsOf(node.A_Expr.name)[0] ?? "");
}

const isStar = ({ val }: ResTarget): boolean =>
  "ColumnRef" in val! && partsOf(val.ColumnRef.fields).includes(null);

class Writer {
  readonly expressions = new Expressions((select) => this.select(select));

  select(select: SelectStmt, maxRows = NO_LIMIT): string {
    const { withClause, sortClause, limitCount, limitOffset, op } = select;
    if (select.valuesLists ?? select.windowClause) throw unsupported("VALUES or WINDOW");
    if (select.limitOption === "LIMIT_OPTION_WITH_TIES") throw unsupported("WITH TIES");
    if (withClause?.recursive) throw unsupported("WITH RECURSIVE");
    const ctes = withClause && ctesOf(select).map((each) => this.cte(each));
    const limit = Math.min(maxRows, limitCount ? wholeNumber(limitCount) : NO_LIMIT);
    return [
      ctes && `WITH ${ctes.join(", ")}`,
      op === "SETOP_NONE" ? this.plainSelect(select) : this.setOperation(select),
      sortClause && `ORDER BY ${this.sortKeys(select)}`,
      // The guard's OFFSET 0 gets a LIMIT, which no condition of the user's is pushed through.
      (limit < NO_LIMIT || limitOffset) && `LIMIT ${limit}`,
      limitOffset && `OFFSET ${wholeNumber(limitOffset)}`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  private cte({ ctename, ctequery, aliascolnames }: CommonTableExpr): string {
    if (aliascolnames) throw unsupported("A list of columns after a name in WITH");
    return `${identifier(ctename!)} AS (${this.select(selectIn(ctequery))})`;
  }

  private setOperation({ op, all, larg, rarg }: SelectStmt): string {
    const how = `${op!.replace("SETOP_", "")} ${all ? "ALL" : "DISTINCT"}`;
    if (all && op !== "SETOP_UNION") throw unsupported(how);
    return `SELECT * FROM ((${this.select(larg!)}) ${how} (${this.select(rarg!)}))`;
  }

  private plainSelect(select: SelectStmt): string {
    const { distinctClause, fromClause, whereClause, groupClause, havingClause } = select;
    const { write } = this.expressions;
    if (distinctClause?.some((key) => Object.keys(key).length > 0))
      throw unsupported("DISTINCT ON");
    if (fromClause?.slice(1).some((item) => "JoinExpr" in item)) {
      throw unsupported("A JOIN after a comma");
    }
    return [
      `SELECT ${distinctClause ? "DISTINCT " : ""}${this.columns(select) || "1"}`,
      fromClause && `FROM ${fromClause.map((item) => this.source(item)).join(", ")}`,
      whereClause && `WHERE ${write(whereClause)}`,
      groupClause && `GROUP BY ${this.expressions.list(groupClause)}`,
      havingClause && `HAVING ${write(havingClause)}`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  private columns(select: SelectStmt): string {
    const targets = targetsOf(select);
    const names = targets.map(({ name, val }) => name ?? defaultName(val!));
    const starred = targets.some(isStar);
    return targets
      .map(({ name: given, val }, at) => {
        // An alias is seen by the whole query, where it could stand in for a filter's column.
        if (given && new RegExp(`^${RESERVED}[gf]`).test(given))
          throw unsupported(`The name ${given}`);
        const value = this.expressions.write(val!);
        const typed = isCondition(val!) ? `toBool(${value})` : value;
        const name = names.indexOf(names[at]) === at && (given ?? (!starred && names[at]));
        return name ? `${typed} AS ${identifier(name)}` : typed;
      })
      .join(", ");
  }

  /** In ORDER BY alone, a bare name is an output column before it is a table's. */
  private sortKeys(select: SelectStmt): string {
    const keys = select.sortClause!.map((key): Node => {
      const { node } = (key as Extract<Node, { SortBy: unknown }>).SortBy;
      const parts = "ColumnRef" in node! ? partsOf(node.ColumnRef.fields) : [];
      const output = targetsOf(select).find(
        ({ name, val }) => parts.length === 1 && (name ?? defaultName(val!)) === parts[0],
      );
      return output && "SortBy" in key ? { SortBy: { ...key.SortBy, node: output.val } } : key;
    });
    return this.expressions.list(keys);
  }

  private source(node: Node): string {
    if ("JoinExpr" in node) return this.join(node.JoinExpr);
    if ("RangeVar" in node && !node.RangeVar.alias?.colnames) {
      const { schemaname, relname, alias } = node.RangeVar;
      const table = [schemaname ?? [], relname!].flat().map(identifier).join(".");
      return `${table} AS ${identifier(alias?.aliasname ?? relname!)}`;
    }
    const range = "RangeSubselect" in node ? node.RangeSubselect : undefined;
    if (!range?.alias || range.alias.colnames || range.lateral) {
      throw unsupported("In FROM, anything but a table or a named subquery");
    }
    return `(${this.select(selectIn(range.subquery))}) AS ${identifier(range.alias.aliasname!)}`;
  }

  private join({ jointype, larg, rarg, quals, usingClause, ...rest }: JoinExpr): string {
    if (rest.isNatural || rest.alias || rest.join_using_alias || "JoinExpr" in rarg!) {
      throw unsupported("A natural, named or bracketed join");
    }
    const [left, right] = [this.source(larg!), this.source(rarg!)];
    if (!quals && !usingClause) return `${left} CROSS JOIN ${right}`;
    const on = quals
      ? `ON ${this.expressions.write(quals)}`
      : `USING (${partsOf(usingClause)
          .map((name) => identifier(name!))
          .join(", ")})`;
    return `${left} ${JOINS.get(jointype!)} ${right} ${on}`;
  }
}

const targetsOf = ({ targetList = [] }: SelectStmt): ResTarget[] =>
  targetList.map((node) => (node as { ResTarget: ResTarget }).ResTarget);

export function toClickHouse(select: SelectStmt, maxRows?: number): Statement {
  const writer = new Writer();
  const query = writer.select(select, maxRows);
  const pairs = writer.expressions.strings.map((text, at) => [`p${at}`, text]);
  return { query, query_params: Object.fromEntries(pairs) };
}

/** A statement with its parameters, for people and the audit log. */
export function describeStatement({ query, query_params }: Statement): string {
  const lines = Object.entries(query_params).map(
    ([name, text]) => `-- ${name} = ${JSON.stringify(text)}`,
  );
  return [query, ...lines].join("\n");
}
