// Node.js takes longer to find and link hundreds of modules than most commands take to run, so the
// command and its threads load a few bundled chunks. The library stays a module to a file.
import { rmSync } from "node:fs";
import { build } from "rolldown";

/** Packages of many small modules, with no files or native code beside them. */
const INLINED = /^(zod|yaml|entities|csv-parse|csv-stringify|@exodus\/bytes)(\/|$)/;

rmSync("dist/chunks", { recursive: true, force: true });
await build({
  input: { "cli/main": "src/cli/main.ts", "threads/thread": "src/threads/thread.ts" },
  platform: "node",
  external: (id) => /^[\w@][^:]|^node:/.test(id) && !INLINED.test(id) && !id.startsWith("src/"),
  // As deep as src/platform/paths.ts is, which finds the package from its own place.
  output: { dir: "dist", chunkFileNames: "chunks/[name]-[hash].js" },
});
