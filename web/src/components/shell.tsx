import { useQueryClient } from "@tanstack/react-query";
import { Suspense, useEffect, type ReactNode } from "react";
import { Link, Outlet, useLocation, useNavigationType } from "react-router";
import { ApiError, storeKey } from "../api/client";
import { useMe } from "../api/queries";
import { Boundary } from "./boundary";
import { SignIn } from "./sign-in";
import { Loaded, Loading } from "./states";
import { ThemeButton } from "./theme-button";

const SECTIONS = {
  matches: "Matches",
  leagues: "League",
  scoreboard: "Scoreboard",
  ask: "Ask",
  data: "Data",
};

function Sections({ current }: { current: string }): ReactNode {
  return (
    <nav
      aria-label="Sections"
      className="flex max-sm:order-last max-sm:w-full max-sm:justify-between sm:gap-2"
    >
      {Object.entries(SECTIONS).map(([section, name]) => (
        <Link
          key={section}
          to={section === "matches" ? "/" : `/${section}`}
          aria-current={section === current ? "page" : undefined}
          className="text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink border-b-2 border-transparent px-1 py-2.5 text-sm font-semibold sm:px-2 sm:py-4"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}

export function Shell(): ReactNode {
  const me = useMe();
  const queries = useQueryClient();
  const { pathname } = useLocation();
  const forwards = useNavigationType() === "PUSH";
  const section = pathname.split("/")[1] || "matches";
  useEffect(() => {
    if (forwards) scrollTo(0, 0);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- a new filter keeps its place on the page
  }, [pathname]);

  // Nothing that one user fetched may be shown to the next.
  const changeKey = (key: string | null): void => {
    storeKey(key);
    queries.removeQueries({ predicate: (query) => query.queryKey[0] !== "/me" });
    void queries.resetQueries();
  };
  const refused = me.error instanceof ApiError && me.error.status === 401 ? me.error : undefined;

  return (
    <>
      <a href="#content" className="bg-surface sr-only focus:not-sr-only focus:absolute focus:p-3">
        Skip to the content
      </a>
      <header className="border-line bg-surface border-b">
        <div className="mx-auto flex max-w-6xl flex-wrap items-center gap-x-6 px-4">
          <Link
            to="/"
            className="flex items-center gap-2 py-2 text-lg font-extrabold tracking-tight"
          >
            <img src="/favicon.svg" alt="" className="size-6" />
            Touchline
          </Link>
          <Sections current={section} />
          <div className="ml-auto flex items-center gap-2 text-sm">
            {me.data && !me.data.local && !refused && (
              <>
                <span className="text-muted max-w-24 truncate sm:max-w-48">
                  {me.data.user} ({me.data.role})
                </span>
                <button type="button" className="link py-1" onClick={() => changeKey(null)}>
                  Sign out
                </button>
              </>
            )}
            <ThemeButton />
          </div>
        </div>
      </header>
      <main id="content" className="mx-auto max-w-6xl px-4 py-6">
        {refused ? (
          <SignIn error={refused} onKey={changeKey} />
        ) : (
          <Loaded query={me}>
            {() => (
              <Boundary key={section}>
                <Suspense fallback={<Loading />}>
                  <Outlet />
                </Suspense>
              </Boundary>
            )}
          </Loaded>
        )}
      </main>
    </>
  );
}
