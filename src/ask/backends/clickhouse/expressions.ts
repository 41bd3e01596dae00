import type { A_Const, A_Expr, FuncCall, Node, SelectStmt, SubLink, WindowDef } from "libpg-query";
import { partsOf, selectIn } from "../../guard/tree.js";
import { AGGREGATES, cast, nameOf, RANKINGS, scalarCall, unsupported } from "./functions.js";

const OPERATORS = new Map([
  ...["=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "||"].map(
    (same) => [same, same] as const,
  ),
  ["~~", "LIKE"],
  ["!~~", "NOT LIKE"],
  ["~~*", "ILIKE"],
  ["!~~*", "NOT ILIKE"],
]);
// The bits of frameOptions, from PostgreSQL's parsenodes.h.
const FRAME = { given: 0x1, rows: 0x4, others: 0x8 | 0x8000 | 0x10000 | 0x20000 };
const FRAME_BOUNDS = [
  [0x20, "UNBOUNDED PRECEDING"],
  [0x80, "UNBOUNDED FOLLOWING"],
  [0x200, "CURRENT ROW"],
  [0x800, "PRECEDING"],
  [0x2000, "FOLLOWING"],
] as const;

export const identifier = (name: string): string => `\`${name.replace(/[\\`]/g, "\\$&")}\``;

export function wholeNumber(node: Node | undefined): number {
  const value = node && "A_Const" in node ? node.A_Const.ival : undefined;
  if (!value || (value.ival ?? 0) < 0) throw unsupported("A count that is not a plain number");
  return value.ival ?? 0;
}

/** Writes the expressions of one statement, and gathers its strings as parameters. */
export class Expressions {
  readonly strings: string[] = [];

  constructor(private readonly select: (select: SelectStmt) => string) {}

  list(nodes: Node[] = []): string {
    return nodes.map(this.write).join(", ");
  }

  readonly write = (node: Node): string => {
    if ("A_Const" in node) return this.constant(node.A_Const);
    if ("ColumnRef" in node) {
      const parts = partsOf(node.ColumnRef.fields).slice(-2);
      return parts.map((part) => (part === null ? "*" : identifier(part))).join(".");
    }
    if ("A_Expr" in node) return `(${this.operation(node.A_Expr)})`;
    if ("BoolExpr" in node) {
      const { boolop, args = [] } = node.BoolExpr;
      if (boolop === "NOT_EXPR") return `(NOT ${this.write(args[0]!)})`;
      return `(${args.map(this.write).join(boolop === "AND_EXPR" ? " AND " : " OR ")})`;
    }
    if ("NullTest" in node) {
      const { arg, nulltesttype } = node.NullTest;
      return `${nulltesttype === "IS_NULL" ? "isNull" : "isNotNull"}(${this.write(arg!)})`;
    }
    if ("CaseExpr" in node) {
      const { arg, args = [], defresult } = node.CaseExpr;
      const otherwise = defresult ? this.write(defresult) : "NULL";
      return `(CASE ${arg ? this.write(arg) : ""} ${args.map(this.write).join(" ")} ELSE ${otherwise} END)`;
    }
    if ("CaseWhen" in node) {
      return `WHEN ${this.write(node.CaseWhen.expr!)} THEN ${this.write(node.CaseWhen.result!)}`;
    }
    if ("CoalesceExpr" in node) return `coalesce(${this.list(node.CoalesceExpr.args)})`;
    if ("MinMaxExpr" in node) {
      const { op, args } = node.MinMaxExpr;
      return `${op === "IS_GREATEST" ? "greatest" : "least"}(${this.list(args)})`;
    }
    if ("TypeCast" in node) return cast(node.TypeCast.arg!, node.TypeCast.typeName!, this.write);
    if ("FuncCall" in node) return this.call(node.FuncCall);
    if ("SubLink" in node) return this.subquery(node.SubLink);
    if ("SQLValueFunction" in node) {
      if (node.SQLValueFunction.op === "SVFOP_CURRENT_DATE") return "today()";
      if (node.SQLValueFunction.op === "SVFOP_CURRENT_TIMESTAMP") return "now()";
    }
    if ("SortBy" in node && !node.SortBy.useOp) {
      const descending = node.SortBy.sortby_dir === "SORTBY_DESC";
      const { sortby_nulls: nulls } = node.SortBy;
      const first = nulls === "SORTBY_NULLS_DEFAULT" ? descending : nulls === "SORTBY_NULLS_FIRST";
      const order = `${descending ? "DESC" : "ASC"} NULLS ${first ? "FIRST" : "LAST"}`;
      return `${this.write(node.SortBy.node!)} ${order}`;
    }
    throw unsupported(`The construct ${Object.keys(node)[0]}`);
  };

  private constant({ isnull, ival, fval, boolval, sval }: A_Const): string {
    if (isnull) return "NULL";
    if (boolval) return boolval.boolval ? "true" : "false";
    if (ival) return String(ival.ival ?? 0);
    if (fval && /^-?[\d.]+(e[+-]?\d+)?$/i.test(fval.fval!)) return fval.fval!;
    if (!sval) throw unsupported("This kind of constant");
    const text = sval.sval ?? "";
    if (!this.strings.includes(text)) this.strings.push(text);
    return `{p${this.strings.indexOf(text)}:String}`;
  }

  private operation({ kind, name, lexpr, rexpr }: A_Expr): string {
    const sign = partsOf(name).at(-1) ?? "";
    const left = lexpr ? this.write(lexpr) : "";
    const items = rexpr && "List" in rexpr ? rexpr.List.items! : [];
    if (kind === "AEXPR_NULLIF") return `nullIf(${left}, ${this.write(rexpr!)})`;
    if (kind === "AEXPR_BETWEEN" || kind === "AEXPR_NOT_BETWEEN") {
      const between = kind === "AEXPR_BETWEEN" ? "BETWEEN" : "NOT BETWEEN";
      return `${left} ${between} ${items.map(this.write).join(" AND ")}`;
    }
    if (kind === "AEXPR_IN") {
      // ClickHouse would take a name here for a table.
      const isConstant = (item: Node): boolean =>
        "A_Const" in item || ("TypeCast" in item && "A_Const" in item.TypeCast.arg!);
      if (!items.every(isConstant)) throw unsupported("IN with a list that is not of constants");
      return `${left} ${sign === "=" ? "IN" : "NOT IN"} (${this.list(items)})`;
    }
    const operator = /^AEXPR_(OP|I?LIKE)$/.test(kind ?? "") && OPERATORS.get(sign);
    if (!operator) throw unsupported(`This use of the operator ${sign}`);
    return `${left} ${operator} ${this.write(rexpr!)}`;
  }

  private subquery({ subLinkType, testexpr, operName, subselect }: SubLink): string {
    const rows = `(${this.select(selectIn(subselect))})`;
    if (subLinkType === "EXPR_SUBLINK") return rows;
    if (subLinkType === "EXISTS_SUBLINK") return `(EXISTS ${rows})`;
    if (subLinkType === "ANY_SUBLINK" && (partsOf(operName)[0] ?? "=") === "=") {
      return `(${this.write(testexpr!)} IN ${rows})`;
    }
    throw unsupported("ANY, ALL or ARRAY of a subquery");
  }

  private call(call: FuncCall): string {
    const { args = [], agg_filter, agg_order, agg_distinct, agg_within_group, over } = call;
    const name = nameOf(call);
    // A nullable argument makes an aggregate of no rows NULL, as in PostgreSQL.
    const kept = (value: string): string =>
      agg_filter ? `if(${this.write(agg_filter)}, ${value}, NULL)` : `toNullable(${value})`;
    if (name === "percentile_cont" && agg_within_group && args.length === 1) {
      const { node, sortby_dir } = (agg_order![0] as Extract<Node, { SortBy: unknown }>).SortBy;
      const share = `${sortby_dir === "SORTBY_DESC" ? "1 - " : ""}${this.list(args)}`;
      return `quantileExactInclusive(${share})(${kept(`toFloat64(${this.write(node!)})`)})`;
    }
    if (agg_order) throw unsupported(`ORDER BY inside ${name}()`);
    if (AGGREGATES.has(name)) {
      const values = (call.agg_star ? ["1"] : args.map(this.write)).map(kept).join(", ");
      const total = `${AGGREGATES.get(name)}(${agg_distinct ? "DISTINCT " : ""}${values})`;
      return over ? `${total} ${this.window(over)}` : total;
    }
    if (over && RANKINGS.has(name)) return `${name}(${this.list(args)}) ${this.window(over)}`;
    if (over && args[0] && (name === "lag" || name === "lead")) {
      const [value, ...rest] = args.map(this.write);
      const whole = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
      return `${name}InFrame(${[kept(value!), ...rest].join(", ")}) ${this.window(over, whole)}`;
    }
    if (over || agg_filter || agg_distinct) throw unsupported(`This use of ${name}()`);
    return scalarCall(call, this.write);
  }

  private window(window: WindowDef, frame = frameOf(window)): string {
    if (window.name ?? window.refname) throw unsupported("A named window");
    const partition = window.partitionClause && `PARTITION BY ${this.list(window.partitionClause)}`;
    const order = window.orderClause && `ORDER BY ${this.list(window.orderClause)}`;
    return `OVER (${[partition, order, frame].filter(Boolean).join(" ")})`;
  }
}

function frameOf({ frameOptions = 0, startOffset, endOffset }: WindowDef): string {
  if (!(frameOptions & FRAME.given)) return "";
  if (frameOptions & FRAME.others) throw unsupported("GROUPS or EXCLUDE in a window");
  // Each bit of a frame's end is twice that of the same start.
  const bound = (shift: number, offset: Node | undefined): string => {
    const [, words] = FRAME_BOUNDS.find(([bit]) => frameOptions & (bit << shift))!;
    return offset ? `${wholeNumber(offset)} ${words}` : words;
  };
  const unit = frameOptions & FRAME.rows ? "ROWS" : "RANGE";
  return `${unit} BETWEEN ${bound(0, startOffset)} AND ${bound(1, endOffset)}`;
}
