// An entry is what a person typed in of one match. It is a report like any other, so that it is
// undone like any other, but it states the whole match and is believed before the rest.
import { ENTERED } from "../../constants.js";
import { isSameScore, type NormalizedMatch } from "../../normalized-match.js";
import { byRecency, isByHand, withoutResult, type Report } from "./report.js";
import { isOff } from "../../../football/matches/called-off.js";

export const isEntry = ({ said }: Report): boolean => said.source === ENTERED;

export function isSameResult(a: Partial<NormalizedMatch>, b: Partial<NormalizedMatch>): boolean {
  return a.walkover === b.walkover && isSameScore(a.score, b.score);
}

/**
 * Whether a later report has news. A result gives way only to a person's own file, and a match that
 * was struck out or cancelled to nothing, since the weekly sheet goes on listing it.
 */
function overtakes(report: Report, entry: Report): boolean {
  const [later, entered] = [report.said, entry.said];
  if (byRecency(report, entry) <= 0 || entered.status === "cancelled") return false;
  const isNewDay = later.day !== entered.day && !entered.former_days?.includes(later.day);
  if (!entered.score) return later.score !== undefined || isNewDay;
  if (!isByHand(later)) return false;
  return later.score
    ? !isSameResult(later, entered)
    : isOff(later) && later.day === entered.day && later.status !== "postponed";
}

/** The reports that count: the last entry, unless it was overtaken, and the others but for results that it overrules. */
export function afterEntries(reports: Report[]): Report[] {
  if (!reports.some(isEntry)) return reports;
  const entry = reports.filter(isEntry).sort(byRecency).at(-1)!;
  const others = reports.filter((report) => !isEntry(report));
  if (others.some((report) => overtakes(report, entry))) return others;
  const agrees = ({ said }: Report): boolean => isSameResult(said, entry.said) && !said.awarded;
  return [
    entry,
    ...others.map((each) => (agrees(each) ? each : { ...each, said: withoutResult(each.said) })),
  ];
}
