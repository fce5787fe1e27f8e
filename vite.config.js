// `vite build` makes the site. `--mode one-file` then adds dist/hexloom.html, with everything inside.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const SITE_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'";
const ONE_FILE_POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; img-src data:; connect-src data:; worker-src blob:; base-uri 'none'; form-action 'none'";

/** The policy travels in the page, so no request can leave its origin on any host. */
function policy(content) {
  const tag = `<meta http-equiv="Content-Security-Policy" content="${content}" />`;
  return {
    name: "policy",
    apply: "build",
    transformIndexHtml: (html) => html.replace("<title>", `${tag}\n    <title>`),
  };
}

/** The two levels above this take ten times as long. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Compressed copies, for servers that send them instead. */
const precompress = {
  name: "precompress",
  writeBundle({ dir }) {
    for (const name of readdirSync(join(dir, "assets")).filter((file) => /\.(js|css|wasm|csv)$/.test(file))) {
      const path = join(dir, "assets", name);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, BROTLI));
    }
  },
};

const LOGO = "./www/ui/logo.svg";

/** The one-file plugin inlines scripts and styles, but not the icon. */
const inlineIcon = {
  name: "inline-icon",
  transformIndexHtml: {
    order: "pre",
    handler: (html) => html.replace(LOGO, `data:image/svg+xml;base64,${readFileSync(LOGO, "base64")}`),
  },
};

const rename = {
  name: "rename",
  enforce: "post",
  generateBundle(_, bundle) {
    this.emitFile({ type: "asset", fileName: "hexloom.html", source: bundle["index.html"].source });
    delete bundle["index.html"];
  },
};

const inlineWorker = join(import.meta.dirname, "www/ui/spawn-inline.ts");

export default defineConfig(({ mode }) =>
  mode === "one-file"
    ? {
        plugins: [policy(ONE_FILE_POLICY), inlineIcon, viteSingleFile(), rename],
        resolve: { alias: { "./spawn.js": inlineWorker } },
        build: { emptyOutDir: false, modulePreload: false },
      }
    : {
        base: "./",
        plugins: [policy(SITE_POLICY), precompress],
        worker: { format: "es" },
        build: { assetsInlineLimit: 0, modulePreload: false },
      },
);
