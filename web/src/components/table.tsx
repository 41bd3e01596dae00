import type { CSSProperties, ReactNode } from "react";

export interface Column<Row> {
  head: string;
  /** What an abbreviated `head` stands for. */
  full?: string;
  cell(row: Row, index: number): ReactNode;
  /** Figures are the default. A `heat` cell is a small tile; `pinned` text stays as the rest scrolls. */
  kind?: "text" | "heat" | "pinned";
  /** Left out at phone width. */
  wide?: boolean;
  style?(row: Row): CSSProperties;
}

const LOOKS = {
  text: "px-2 text-left",
  pinned: "bg-surface sticky left-0 px-2 text-left",
  figure: "px-2 text-right whitespace-nowrap",
  heat: "min-w-7 px-0.5 text-center text-xs",
};

/** A tint that grows with a share from 0 to 1, and stays light enough to read text on. */
export function heat(colour: "home" | "draw" | "away" | "pitch", share: number): CSSProperties {
  return {
    backgroundColor: `color-mix(in srgb, var(--color-${colour}) ${Math.round(60 * Math.sqrt(share))}%, transparent)`,
  };
}

export function Table<Row>({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}): ReactNode {
  const look = ({ kind, wide }: Column<Row>): string =>
    `py-1.5 ${LOOKS[kind ?? "figure"]} ${wide ? "max-sm:hidden" : ""}`;
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full text-sm">
        <thead>
          <tr>
            {columns.map((column, place) => (
              <th
                key={place}
                scope="col"
                className={`text-muted align-bottom text-xs font-semibold ${look(column)}`}
              >
                {column.full ? (
                  <abbr title={column.full} className="no-underline">
                    {column.head}
                  </abbr>
                ) : (
                  column.head
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="border-line border-t">
              {columns.map((column, place) => (
                <td key={place} className={look(column)} style={column.style?.(row)}>
                  {column.cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
