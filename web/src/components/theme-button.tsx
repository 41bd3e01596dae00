import { useLayoutEffect, useState, type ReactNode } from "react";

const STORED = "touchline-theme";

/** Follows the system until the viewer chooses. */
export function ThemeButton(): ReactNode {
  const [chosen, choose] = useState(() => localStorage.getItem(STORED));
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(STORED, chosen);
  }, [chosen]);
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = dark ? "light" : "dark";
  return (
    <button
      type="button"
      className="text-muted p-2"
      aria-label={`Switch to the ${other} theme`}
      onClick={() => choose(other)}
    >
      <svg viewBox="0 0 16 16" className="size-4" aria-hidden>
        <circle cx="8" cy="8" r="7" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor" />
      </svg>
    </button>
  );
}
