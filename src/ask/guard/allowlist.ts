const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The parse tree's node types, then its fields. Any other key refuses the query. */
export const TREE_KEYS = words(`
  SelectStmt ResTarget ColumnRef A_Star A_Const A_Expr A_ArrayExpr A_Indirection A_Indices String
  Integer Float Boolean List BoolExpr BooleanTest NullTest CaseExpr CaseWhen CoalesceExpr MinMaxExpr
  RowExpr SubLink FuncCall NamedArgExpr TypeCast CollateClause SQLValueFunction SortBy WindowDef
  GroupingSet GroupingFunc RangeVar RangeSubselect RangeFunction JoinExpr CommonTableExpr ColumnDef

  targetList fromClause whereClause groupClause groupDistinct havingClause windowClause valuesLists
  sortClause limitOffset limitCount limitOption distinctClause withClause op all larg rarg ctes
  recursive ctename aliascolnames ctematerialized ctequery search_clause cycle_clause search_col_list
  search_breadth_first search_seq_column cycle_col_list cycle_mark_column cycle_mark_value
  cycle_mark_default cycle_path_column name val fields sval ival fval boolval bsval isnull kind lexpr
  rexpr elements arg args indirection is_slice lidx uidx items boolop booltesttype nulltesttype
  defresult expr result row_format subLinkType testexpr operName subselect funcname funcformat
  agg_order agg_filter agg_within_group agg_star agg_distinct func_variadic over argnumber typeName
  names typmods typemod typmod arrayBounds collname node sortby_dir sortby_nulls useOp refname
  partitionClause orderClause frameOptions startOffset endOffset content schemaname relname inh
  relpersistence alias aliasname colnames lateral subquery ordinality is_rowsfrom functions
  coldeflist colname is_local jointype isNatural usingClause join_using_alias quals
  location name_location list_start list_end rexpr_list_start rexpr_list_end
`);

/** Functions that combine rows. */
export const AGGREGATES = words(`
  count sum avg min max every bool_and bool_or bit_and bit_or bit_xor any_value array_agg string_agg
  json_agg jsonb_agg json_object_agg jsonb_object_agg range_agg stddev stddev_pop stddev_samp
  variance var_pop var_samp corr covar_pop covar_samp regr_avgx regr_avgy regr_count regr_intercept
  regr_r2 regr_slope regr_sxx regr_sxy regr_syy mode percentile_cont percentile_disc
  row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value
`);

export const CLOCK_FUNCTIONS = words("now transaction_timestamp age");
export const RANDOM_FUNCTIONS = words("random gen_random_uuid");

/** Functions of their arguments alone: none reads a table, a file or a setting, or runs text. */
export const PURE_FUNCTIONS = words(`
  abs cbrt ceil ceiling degrees div exp factorial floor gcd lcm ln log log10 min_scale mod pi pow
  power radians round scale sign sqrt trim_scale trunc width_bucket sin cos tan cot asin acos atan
  atan2 sind cosd tand asind acosd atand atan2d sinh cosh tanh asinh acosh atanh num_nulls num_nonnulls

  ascii bit_length btrim char_length character_length chr concat concat_ws format initcap left length
  lower lpad ltrim md5 sha256 normalize is_normalized octet_length overlay position quote_ident
  quote_literal repeat replace reverse right rpad rtrim split_part starts_with strpos substr substring
  to_hex translate upper encode decode convert_to convert_from like_escape similar_to_escape
  regexp_count regexp_instr regexp_like regexp_match regexp_matches regexp_replace regexp_substr
  regexp_split_to_array regexp_split_to_table string_to_array string_to_table
  to_tsvector to_tsquery plainto_tsquery phraseto_tsquery websearch_to_tsquery ts_rank ts_headline

  date_add date_bin date_part date_subtract date_trunc extract isfinite justify_days justify_hours
  justify_interval make_date make_interval make_time make_timestamp make_timestamptz overlaps timezone
  to_char to_date to_number to_timestamp

  array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position
  array_positions array_prepend array_remove array_replace array_to_string array_upper cardinality
  trim_array unnest generate_series generate_subscripts
  int4range int8range numrange daterange tsrange tstzrange isempty lower_inc upper_inc lower_inf upper_inf

  to_json to_jsonb row_to_json array_to_json json_build_array jsonb_build_array json_build_object
  jsonb_build_object json_object jsonb_object json_array_elements jsonb_array_elements
  json_array_elements_text jsonb_array_elements_text json_array_length jsonb_array_length json_each
  jsonb_each json_each_text jsonb_each_text json_extract_path jsonb_extract_path json_extract_path_text
  jsonb_extract_path_text json_object_keys jsonb_object_keys json_typeof jsonb_typeof json_strip_nulls
  jsonb_strip_nulls json_to_record jsonb_to_record json_to_recordset jsonb_to_recordset jsonb_set
  jsonb_insert jsonb_pretty jsonb_path_exists jsonb_path_match jsonb_path_query jsonb_path_query_array
  jsonb_path_query_first

  date time text name bool int2 int4 int8 float4 float8 numeric money
  point area center width height radius host family network masklen
`);

/** No row types, which show a table's hidden columns, and no reg* types, which read the catalog. */
export const TYPES = words(`
  bool int2 int4 int8 float4 float8 numeric money text varchar bpchar name bytea bit varbit uuid
  date time timetz timestamp timestamptz interval json jsonb jsonpath inet cidr point
  int4range int8range numrange daterange tsrange tstzrange tsvector tsquery
`);
