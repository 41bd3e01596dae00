const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 20 * MB;

/** Of a field that is sent with the files. */
export const MAX_FIELD_BYTES = 20_000;

export const UPLOAD_LIMITS = { files: 25, fileBytes: MAX_FILE_BYTES, totalBytes: 40 * MB };

export const UPLOAD_RULE =
  `up to ${UPLOAD_LIMITS.files} files of ${MAX_FILE_BYTES / MB} MB each, ` +
  `${UPLOAD_LIMITS.totalBytes / MB} MB in all`;

/** The type of an activity's failure when asking the same service for more would fail too. */
export const SERVICE_DOWN = "ServiceDown";

export const FOOTBALL_DATA = "football-data";
/** The source of a table in any other layout: a user's own, or another site's. */
export const RESULTS_FILE = "results-file";

export const OPENFOOTBALL = "openfootball";

/** The source of what a person typed in. */
export const ENTERED = "entered";
