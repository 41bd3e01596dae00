export * from "./ask.js";
export * from "./ingest.js";
export * from "./refresh-catalog.js";
