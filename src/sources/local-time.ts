import { IANAZone } from "luxon";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const SPAN_MS = 16 * DAY_MS;
const offsets = new Map<string, Map<number, number>>();

function rememberedOffset(zone: string, at: number): number {
  let known = offsets.get(zone);
  if (!known) offsets.set(zone, (known = new Map()));
  let offset = known.get(at);
  if (offset === undefined) known.set(at, (offset = IANAZone.create(zone).offset(at) * MINUTE_MS));
  return offset;
}

/** Asking Intl costs more than reading a row, so it is asked at the ends of a span of time. */
function offsetAt(zone: string, at: number): number {
  for (const span of [SPAN_MS, DAY_MS]) {
    const start = Math.floor(at / span) * span;
    const offset = rememberedOffset(zone, start);
    if (offset === rememberedOffset(zone, start + span)) return offset;
  }
  return rememberedOffset(zone, at);
}

/** The instant at which a zone's clocks show `minutes` past midnight on `day`. */
export function instantAt(zone: string, day: string, minutes: number): string {
  const wall = Date.parse(day) + minutes * MINUTE_MS;
  return new Date(wall - offsetAt(zone, wall - offsetAt(zone, wall))).toISOString();
}

export function localDay(zone: string, instant: string | Date): string {
  const at = new Date(instant).getTime();
  return new Date(at + offsetAt(zone, at)).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return from === to ? 0 : (Date.parse(to) - Date.parse(from)) / DAY_MS;
}
