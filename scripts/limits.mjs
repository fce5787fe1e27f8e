// Tries each limit from both sides through the built command line, under a cap on memory and time.
// At the limit the job must finish; just past it, the refusal must be quick and name the limit.
//
//   npm run test:limits [-- WORD]     only the limits whose name holds WORD

import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./tools.mjs";

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES = 3072;
const MOST_SECONDS = { finish: 300, refuse: 20 };
const CLI = join(root, "lib/cli.js");
const BRIEFLY = ["--grid", "3x3", "--epochs", "1", "--segments", "2"];

/** Row after row of `cell(row, column)`, repeating after 1,000 rows so that it is quick to make. */
function body(rows, columns, cell, line) {
  const block = (count) => {
    const cells = (row) => Array.from({ length: columns }, (_, column) => cell(row, column));
    return Buffer.from(Array.from({ length: count }, (_, row) => line(cells(row))).join(""));
  };
  const whole = Array(Math.floor(rows / 1000)).fill(rows >= 1000 && block(1000));
  return Buffer.concat([...whole, block(rows % 1000)]);
}

const measurement = (row, column) => ((row * 7919 + column * 104_729 + row * row * column) % 9973) / 100;

function csv(rows, columns, { delimiter = ",", digits = 2 } = {}) {
  const line = (cells) => `${cells.join(delimiter)}\n`;
  const header = body(1, columns, (_, column) => `c${column}`, line);
  const cell = (row, column) => measurement(row, column).toFixed(digits);
  return Buffer.concat([header, body(rows, columns, cell, line)]);
}

/** A semicolon file of nearly the most cells, filled up to `size` bytes with empty lines. */
function csvOfSize(size) {
  const file = Buffer.alloc(size, "\n");
  csv(1_230_000, 20, { delimiter: ";", digits: 7 }).copy(file);
  return file;
}

/** A zip archive. A gzip member holds the deflated bytes and the checksum that it needs. */
function zip(parts) {
  const numbers = (width, ...values) => {
    const bytes = Buffer.alloc(width * values.length);
    for (const [index, value] of values.entries()) bytes.writeUIntLE(value, width * index, width);
    return bytes;
  };
  const [files, directory] = [[], []];
  const size = (pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0);
  for (const [path, content] of Object.entries(parts)) {
    const [name, member] = [Buffer.from(path), gzipSync(content, { level: 1 })];
    const packed = member.subarray(10, -8);
    const facts = [
      numbers(2, 20, 0, 8, 0, 33),
      member.subarray(-8, -4),
      numbers(4, packed.length, content.length),
      numbers(2, name.length, 0),
    ];
    directory.push(numbers(4, 0x02014b50), numbers(2, 20), ...facts);
    directory.push(numbers(2, 0, 0, 0), numbers(4, 0, size(files)), name);
    files.push(numbers(4, 0x04034b50), ...facts, name, packed);
  }
  const count = Object.keys(parts).length;
  const end = [numbers(2, 0, 0, count, count), numbers(4, size(directory), size(files))];
  return Buffer.concat([...files, ...directory, numbers(4, 0x06054b50), ...end, numbers(2, 0)]);
}

/** A workbook of a million rows by 20, with a filler that makes it unpack to `size` bytes. */
function xlsxOfSize(size) {
  const related = (type, target) =>
    `<Relationships><Relationship Id="r1" Target="${target}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}"/></Relationships>`;
  const cell = (row, column) => `<c><v>${measurement(row, column)}</v></c>`;
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": related("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": '<workbook><sheets><sheet name="Data" r:id="r1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": related("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": Buffer.concat([
      Buffer.from("<worksheet><sheetData>"),
      body(1_000_000, 20, cell, (cells) => `<row>${cells.join("")}</row>`),
      Buffer.from("</sheetData></worksheet>"),
    ]),
  };
  const used = Object.values(parts).reduce((sum, part) => sum + part.length, 0);
  return zip({ ...parts, filler: Buffer.alloc(size - used) });
}

/** An ods file of ten columns, whose rows repeat. */
function ods(rows) {
  const row = (value, times) =>
    `<table:table-row table:number-rows-repeated="${times}"><table:table-cell table:number-columns-repeated="10" office:value-type="float" office:value="${value}"/></table:table-row>`;
  return zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": `<table:table table:name="Data">${row(1, 1)}${row(2, 9)}${row(4, rows - 10)}</table:table>`,
  });
}

const small = () => csv(500, 4);
const neat = (...options) => ["--method", "neat", "--generations", "2", ...options];

/** Each limit, and a job that is `over` steps past it: a file and the options to run it with. */
const LIMITS = [
  ["file size", 256 * MEGABYTE, (over) => [csvOfSize(256 * MEGABYTE + over), ...BRIEFLY]],
  ["unpacked size", 512 * MEGABYTE, (over) => [xlsxOfSize(512 * MEGABYTE + over), ...BRIEFLY]],
  ["rows", 2_000_000, (over) => [csv(2_000_000 + over, 12), ...BRIEFLY, "--out", "rows.csv"]],
  ["columns", 5_000, (over) => [csv(200, 5_000 + over), ...BRIEFLY]],
  ["cells", 25_000_000, (over) => [csv(250_000 + over, 100), ...BRIEFLY]],
  ["ods cells", 8_000_000, (over) => [ods(800_000 + over), ...BRIEFLY]],
  ["exported cells", 5_000_000, (over) => [csv(49_999 + over, 94), ...BRIEFLY, "--out", "rows.xlsx"]],
  ["units", 10_000, (over) => [small(), "--grid", `${100 + over}x100`, "--epochs", "2"]],
  ["clusters", 64, (over) => [small(), ...neat("--k", `${64 + over}`)]],
  ["segments", 64, (over) => [small(), "--segments", `${64 + over}`]],
  ["genomes", 2_000, (over) => [small(), ...neat("--population", `${2_000 + over}`)]],
];

// An address-space limit is of no use, as each wasm memory reserves gigabytes of addresses. So the
// process watches its own resident size, and reports the peak on descriptor 3.
const WATCHDOG = `
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  let most = 0;
  const peak = () => (most = Math.max(most, process.memoryUsage.rss() / ${MEGABYTE}));
  if (isMainThread) {
    setInterval(() => peak() > ${MOST_MEGABYTES} && process.exit(3), 50).unref();
    process.on("exit", () => writeSync(3, String(peak())));
  }`;

function run(folder, [file, ...options], seconds) {
  writeFileSync(join(folder, "input"), file);
  const watchdog = `data:text/javascript,${encodeURIComponent(WATCHDOG)}`;
  const start = performance.now();
  const { status, stderr, output } = spawnSync(
    process.execPath,
    ["--import", watchdog, CLI, "run", "input", ...options],
    { cwd: folder, encoding: "utf8", stdio: ["ignore", "ignore", "pipe", "pipe"], timeout: 1000 * seconds },
  );
  const elapsed = (performance.now() - start) / 1000;
  return { status, message: stderr.trim(), megabytes: Math.round(output[3]), elapsed };
}

using folder = mkdtempDisposableSync(join(tmpdir(), "hexloom-limits-"));
for (const [name, most, job] of LIMITS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  for (const [over, outcome] of ["finish", "refuse"].entries()) {
    const { status, message, megabytes, elapsed } = run(folder.path, job(over), MOST_SECONDS[outcome]);
    const namesLimit = message.includes(most.toLocaleString("en")) && !message.includes("\n");
    const holds = megabytes <= MOST_MEGABYTES && (over ? status === 1 && namesLimit : status === 0);
    const figures = `${elapsed.toFixed(1).padStart(6)} s ${String(megabytes).padStart(5)} MB`;
    console.log(`${holds ? "ok  " : "FAIL"} ${name.padEnd(15)} must ${outcome} ${figures}  ${message}`);
    if (!holds) process.exitCode = 1;
  }
}
