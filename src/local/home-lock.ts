import { once } from "node:events";
import {
  accessSync,
  constants,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../platform/errors.js";
import { isRunning } from "../platform/processes.js";

// The process that runs a home's servers listens on a port, named in the home's lock file. The
// system closes that port when the process dies, so a lock can never outlive its holder. A client
// stays connected while it uses the servers, so the holder knows when they are free to stop.

export interface LockHolder {
  role: "holder";
  /** Stops taking clients, and with `drain` first waits for the present ones to leave. */
  closeToClients(drain: boolean): Promise<void>;
  release(): void;
}

/** How long a process stays. */
export interface Lifetime {
  /** It is `up`, whose servers and worker are there for other commands to use. */
  lasting: boolean;
  /** It runs until it is stopped, as `up`, `api` and `worker` do. */
  serving?: boolean;
}

export interface LockClient extends Lifetime {
  role: "client";
  pid: number;
  release(): void;
}

interface Lock extends Lifetime {
  pid: number;
  port: number;
}

function readLock(file: string): Lock | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8")) as Lock;
  } catch {
    return undefined;
  }
}

/** Joins the holder. It greets a client with its pid, and hangs up at once while it is leaving. */
async function connectToHolder(lock: Lock): Promise<Socket | "leaving" | "dead"> {
  if (!isRunning(lock.pid)) return "dead";
  const socket = connect(lock.port, "127.0.0.1");
  return new Promise((resolve) => {
    socket.on("error", (error: NodeJS.ErrnoException) =>
      resolve(error.code === "ECONNREFUSED" ? "dead" : "leaving"),
    );
    socket.once("close", () => resolve("leaving"));
    socket.once("data", () => resolve(socket));
  });
}

async function tryToHold(
  file: string,
  { lasting, serving }: Lifetime,
): Promise<LockHolder | undefined> {
  const clients = new Set<Socket>();
  let leaving = false;
  const listener = createServer((socket) => {
    socket.on("error", () => undefined).on("close", () => clients.delete(socket));
    if (leaving) return void socket.destroy();
    clients.add(socket.resume());
    socket.write(String(process.pid));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const lock: Lock = {
    pid: process.pid,
    port: (listener.address() as AddressInfo).port,
    lasting,
    serving,
  };
  const draft = `${file}.${lock.port}`;
  writeFileSync(draft, JSON.stringify(lock));
  try {
    // Unlike a write, a link is all or nothing, and fails if another process came first.
    linkSync(draft, file);
  } catch (error) {
    listener.close();
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  } finally {
    rmSync(draft);
  }
  return {
    role: "holder",
    async closeToClients(drain) {
      while (drain && clients.size > 0) await sleep(50);
      leaving = true;
    },
    release() {
      rmSync(file, { force: true });
      for (const client of clients) client.destroy();
      listener.close();
    },
  };
}

/** Becomes the one holder of a home, or the client of the process that already is. */
export async function lockOrJoinHome(
  home: string,
  lifetime: Lifetime,
): Promise<LockHolder | LockClient> {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw new Refusal(
      "unavailable",
      `Cannot keep data in ${home} (${(error as NodeJS.ErrnoException).code}). ` +
        "Set TOUCHLINE_HOME to a folder that you can write to.",
    );
  }
  const file = join(home, "lock");
  for (;;) {
    const holder = await tryToHold(file, lifetime);
    if (holder) return holder;
    const lock = readLock(file);
    const answer = lock ? await connectToHolder(lock) : "dead";
    if (lock && typeof answer === "object") {
      return {
        role: "client",
        pid: lock.pid,
        lasting: lock.lasting,
        serving: lock.serving,
        release: () => answer.destroy(),
      };
    }
    if (answer === "dead" && readLock(file)?.port === lock?.port) rmSync(file, { force: true });
    else await sleep(100);
  }
}

export function isStillHeldBy(home: string, pid: number): boolean {
  return readLock(join(home, "lock"))?.pid === pid && isRunning(pid);
}
