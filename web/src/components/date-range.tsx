import type { ReactNode } from "react";
import { useWords } from "../language";
import type { Filters } from "../use-filters";
import { DayInput, WHOLE_DAY } from "./controls";

/** The viewer's own days, as the instants that the API filters by. */
export function instantsOf({ from = "", to = "" }: Filters): { from?: string; to?: string } {
  const at = (day: string, time: string): string | undefined =>
    WHOLE_DAY.test(day) ? (new Date(`${day}T${time}`).toJSON() ?? undefined) : undefined;
  return { from: at(from, "00:00"), to: at(to, "23:59:59") };
}

export function DateRange({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange(changes: Filters): void;
}): ReactNode {
  const words = useWords({
    en: { from: "From", to: "To" },
    zh: { from: "开始日期", to: "结束日期" },
  });
  return (["from", "to"] as const).map((name) => (
    <DayInput
      key={name}
      label={words[name]}
      value={filters[name]}
      onChange={(day) => onChange({ [name]: day })}
    />
  ));
}
