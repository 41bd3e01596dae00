export const MAX_SQL_LENGTH = 20_000;

/** In levels of the parse tree, of which a subquery takes about six and an operator two. */
export const MAX_DEPTH = 400;
