import type { Document } from "./reading/document.js";
import type { Reading } from "./reading/rows.js";

/** A provider of data. It implements the parts that it has. */
export interface Source {
  name: string;
  /** It calls an abandoned match a result, so a source that knows statuses can overrule it. */
  lacksStatus?: boolean;
  /** Its xG is preferred to that of sources which otherwise take precedence. */
  bestXg?: boolean;
  /** The league that a file's path names in this source's terms. */
  leagueInPath?(path: string): string | undefined;
  /** Reads a file, or returns nothing if it is not in this source's format. */
  read?(document: Document): Reading | undefined;
}
