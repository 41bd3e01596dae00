/** A value for a jsonb parameter. PostgreSQL can store neither NUL nor half a surrogate pair. */
export function jsonb(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, item: unknown) =>
    typeof item === "string" ? item.replace(/[\0\p{Surrogate}]/gu, "\uFFFD") : item,
  );
}

/** SQL for a time inside JSON, spelt as a column of times is. */
export function isoTime(time: string): string {
  return `to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}
