import type { ReactNode } from "react";
import { useCan } from "../../api/queries";
import { Page } from "../../components/layout";
import { IngestRuns } from "./ingest-runs";
import { Schedules } from "./schedules";
import { Sources } from "./sources";
import { UnsureClubs } from "./unsure-clubs";
import { Upload } from "./upload";

export default function DataView(): ReactNode {
  const admin = useCan("admin");
  return (
    <Page title="Data" intro="Where the matches come from, and what keeps them fresh.">
      <Sources admin={admin} />
      <Schedules admin={admin} />
      <div className="grid items-start gap-5 lg:grid-cols-2">
        {admin && <Upload />}
        <UnsureClubs admin={admin} />
      </div>
      <IngestRuns />
    </Page>
  );
}
