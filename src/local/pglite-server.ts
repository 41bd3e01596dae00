// Serves a PGlite folder over the PostgreSQL protocol: pglite-server.js FOLDER PORT
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";

const [folder, port] = process.argv.slice(2);
const db = await PGlite.create(folder);
await db.exec("SET timezone = 'UTC'");
const server = new PGLiteSocketServer({
  db,
  host: "127.0.0.1",
  port: Number(port),
  maxConnections: 100,
});
await server.start();

process.once("SIGINT", async () => {
  await server.stop();
  await db.close();
  process.exit(0);
});
