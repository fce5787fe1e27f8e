// The docs' examples, run as they are written.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { python } from "../../scripts/tools.mjs";
import { hexloom, inProject, reportOf, sample, scratch } from "../support.mjs";

const PAGES = [
  "README.md",
  ...readdirSync(inProject("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(inProject(page), "utf8");

function blocks(language) {
  const found = PAGES.flatMap((page) => [
    ...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")),
  ]);
  assert.ok(found.length > 0);
  return found.map(([, code]) => code);
}

/** A folder with the samples, in which the package is installed. */
function project(context) {
  const folder = scratch(context);
  cpSync(inProject("samples"), join(folder, "samples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(inProject("."), join(folder, "node_modules/hexloom"), "junction");
  return folder;
}

test("each command that trains or applies works", (context) => {
  const cwd = project(context);
  const commands = blocks("sh").flatMap(
    (code) => code.match(/(?<=^(npx )?hexloom )(run|apply) [^#\n]*/gm) ?? [],
  );
  assert.ok(commands.length >= 5);
  for (const command of commands) {
    const { status, stderr } = hexloom(command.trim().split(/\s+/), { cwd });
    assert.equal(status, 0, `${command}: ${stderr}`);
  }
});

test("each JavaScript example runs to its end, and prints something", (context) => {
  const cwd = project(context);
  for (const code of blocks("js")) {
    writeFileSync(join(cwd, "example.mjs"), code);
    assert.notEqual(
      execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8", timeout: 60_000 }),
      "",
    );
  }
});

test("the NumPy lines give a saved map's own units and segments, with missing cells too", (context) => {
  const cwd = scratch(context);
  const rows = readFileSync(sample("wine"), "utf8").replaceAll(",2.8,", ",,");
  writeFileSync(join(cwd, "new.csv"), rows);
  const { map, clusters } = reportOf("run", join(cwd, "new.csv"), "--save", join(cwd, "model.json"));
  const code = `${blocks("python")[0]}\nprint(json.dumps([units.tolist(), segments.tolist()]))`;
  const printed = execFileSync(python("numpy", ["numpy"]), ["-c", code], { cwd, encoding: "utf8" });
  assert.deepEqual(JSON.parse(printed), [map.units, clusters]);
});

test("each link between pages leads somewhere", () => {
  for (const page of PAGES) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(inProject(page)), target)), `${page} links to ${target}`);
    }
  }
});
