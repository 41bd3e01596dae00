// Installs and builds whatever is missing or out of date. It runs before any dependency exists, so
// it is plain JavaScript, and it writes only to stderr, so that `--json` output stays clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string[]} paths @returns {string} */
function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const path of paths) {
    if (!path.endsWith("/")) {
      hash.update(readFileSync(path));
      continue;
    }
    const files = readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** @param {string} command @param {string[]} args @returns {void} */
function run(command, args) {
  const shell = process.platform === "win32" && command === "npm";
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], shell });
  if (status === 0) return;
  console.error(`Set-up stopped: "${[command, ...args].join(" ")}" failed, as printed above.`);
  process.exit(1);
}

/**
 * Does `work` unless `stamp` shows that it was done on the same `inputs`.
 * @param {string} label @param {string} stamp @param {string[]} inputs @param {() => void} work
 * @returns {void}
 */
function step(label, stamp, inputs, work) {
  const wanted = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`${label}...`);
  work();
  writeFileSync(stamp, wanted);
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Touchline needs Node.js 20.19 or later, not ${process.version}: see nodejs.org.`);
  process.exit(1);
}

const lock = existsSync("package-lock.json") ? "package-lock.json" : "package.json";

step("Checking dependencies", "node_modules/.installed", [lock], () => {
  if (process.argv.includes("--installed") && existsSync("node_modules/typescript")) return;
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
  // The npm command that runs this script, such as `npm pack --dry-run`, hands its own flags down.
  const undone = ["--no-dry-run", "--no-global", "--no-json"];
  run("npm", ["ci", "--include=dev", "--ignore-scripts", ...quiet, ...undone]);
});

step("Building the server", "dist/.server", [lock, "tsconfig.build.json", "src/"], () => {
  for (const name of existsSync("dist") ? readdirSync("dist") : []) {
    if (name !== "web" && name !== ".web") rmSync(join("dist", name), { recursive: true });
  }
  run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
  run(process.execPath, ["scripts/bundle-workflows.js"]);
  run(process.execPath, ["scripts/bundle-programs.js"]);
  run(process.execPath, ["scripts/list-commands.js"]);
  chmodSync("dist/cli/main.js", 0o755);
});

if (!process.argv.includes("--server") && existsSync("web")) {
  step(
    "Building the web app",
    "dist/.web",
    [lock, "web/", "src/presentation/", "config/theme.css"],
    () => {
      run(process.execPath, [
        "node_modules/vite/bin/vite.js",
        "build",
        "web",
        "--logLevel",
        "warn",
      ]);
    },
  );
}
