export const CALLED_OFF: readonly string[] = ["postponed", "cancelled", "abandoned"];

/** The match was called off, at least for that day. */
export function isOff({ status }: { status: string }): boolean {
  return CALLED_OFF.includes(status);
}
