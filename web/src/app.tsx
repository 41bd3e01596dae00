import { lazy, type ReactNode } from "react";
import { Link, Route, Routes } from "react-router";
import { Page } from "./components/layout";
import { Shell } from "./components/shell";
import { Empty } from "./components/states";
import { MatchesView } from "./views/matches/matches-view";

const MatchView = lazy(() => import("./views/match/match-view"));
const LeagueView = lazy(() => import("./views/league/league-view"));
const ScoreboardView = lazy(() => import("./views/scoreboard/scoreboard-view"));
const AskView = lazy(() => import("./views/ask/ask-view"));
const DataView = lazy(() => import("./views/data/data-view"));

function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address.">
        <Link className="link" to="/">
          See the matches
        </Link>
      </Empty>
    </Page>
  );
}

export function App(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route index element={<MatchesView />} />
        <Route path="matches" element={<MatchesView />} />
        <Route path="matches/:id" element={<MatchView />} />
        <Route path="leagues/:code?" element={<LeagueView />} />
        <Route path="scoreboard" element={<ScoreboardView />} />
        <Route path="ask/*" element={<AskView />} />
        <Route path="data" element={<DataView />} />
        <Route path="*" element={<NotFound />} />
      </Route>
    </Routes>
  );
}
