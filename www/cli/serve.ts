/** Serves the built site, and nothing else. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const USUAL_PORT = 5174;

export async function serve({ port, host }: { port?: number; host: string }): Promise<void> {
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  if (!existsSync(site)) throw new Error("The page has not been built: run npm run build.");
  // sirv lists the folder once, and answers only for the files on that list.
  const files = sirv(site, {
    gzip: true,
    etag: true,
    setHeaders: (response) =>
      response.setHeader("Cache-Control", "no-cache").setHeader("X-Content-Type-Options", "nosniff"),
  });
  const server = createServer(files);
  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, host), "listening");
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    throw new Error(
      `Cannot listen on ${host} (${(error as NodeJS.ErrnoException).code}): choose another --port or --host.`,
    );
  }
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Hexloom is at http://${name}:${(server.address() as AddressInfo).port}/`);
}
