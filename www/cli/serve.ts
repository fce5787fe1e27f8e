/** Serves the built site, and nothing else. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import sirv from "sirv";

const USUAL_PORT = 5174;

export async function serve({ port, host }: { port?: number; host: string }): Promise<void> {
  const site = join(import.meta.dirname, "../../dist");
  if (!existsSync(site)) throw new Error("The page has not been built: run npm run build.");
  // sirv lists the folder once, and answers only for the files on that list.
  const files = sirv(site, {
    brotli: true,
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
  const { address, port: used } = server.address() as AddressInfo;
  // "Any address" is no address that a phone can open, so the machine's own are printed.
  const others = Object.values(networkInterfaces()).flatMap(
    (list) => list?.filter(({ family, internal }) => family === "IPv4" && !internal) ?? [],
  );
  const names = ["0.0.0.0", "::"].includes(address)
    ? [...others.map((other) => other.address), "127.0.0.1"]
    : [host];
  for (const name of names)
    console.log(`Hexloom is at http://${name.includes(":") ? `[${name}]` : name}:${used}/`);
}
