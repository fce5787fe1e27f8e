import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { customers, hexloom, inProject, reportOf, sample, scratch } from "../support.mjs";

const iris = sample("iris");

test("the report has the Toolbox's figures for Iris, with an entry for each row and unit", () => {
  const report = reportOf("run", iris, "--method", "som", "--distance", "euclidean", "--epochs", "toolbox");
  const { map } = report;
  assert.deepEqual([report.rows, map.rows, map.cols, map.epochs], [150, 11, 6, 23]);
  assert.ok(Math.abs(map.meanDistance - 0.392465) < 1e-5);
  assert.deepEqual([report.clusters.length, map.units.length, map.prototypes.length], [150, 150, 66]);
  assert.deepEqual(
    report.columns.map(({ role }) => role),
    [...Array(4).fill("feature"), "label"],
  );
  assert.ok(report.seconds.read > 0 && report.seconds.train > 0);
});

test("a refusal is one sentence on standard error, and exit status 1", (context) => {
  const folder = scratch(context);
  const file = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const huge = file("huge.csv", "");
  truncateSync(huge, 256 * 2 ** 20 + 1);
  for (const [args, cause] of [
    [["run", file("empty.csv", "")], /empty/],
    [["run", file("words.csv", "a,b\nx,y\nz,w\n")], /numeric|number/],
    [["run", file("same.csv", "a,b\n1,2\n1,2\n1,2\n")], /identical|same/],
    [["run", file("picture.csv", readFileSync(inProject("docs/screenshot.png")))], /picture|image|text/],
    [["run", huge], /limit of 268,435,456/],
    [["run", join(folder, "none.csv")], /no such file/],
    [["run", file("few.csv", "a,b\n1.5,2\n3.5,1\n"), "--method", "neat"], /2 rows/],
    [["run", iris, "--sigma", "0"], /sigma|σ/i],
    [["run", iris, "--sigma", "NaN"], /must be a number/],
    [["run", iris, "--alpha", "2"], /does not use alpha/],
    [["run", iris, "--grid", "12"], /12x8/],
    [["run", iris, "--label", "colour"], /colour/],
    [["run", iris, "--sigmaa", "2"], /Unknown option/],
    [["run", iris, "--figure", `network=${join(folder, "a.svg")}`], /needs the neat/],
    [["apply", iris, iris], /not a Hexloom model/],
    [["apply", inProject("tests/fixtures/v1/ddr.json"), sample("wine")], /sepal_length/],
    [["train"], /no command 'train'/],
  ]) {
    const { status, stdout, stderr } = hexloom(args);
    assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [1, "", 1], `${args}: ${stderr}`);
    assert.match(stderr, cause);
  }
});

test("rows exported as a workbook read back as typed, and a saved model labels them alike", (context) => {
  const folder = scratch(context);
  const [input, book, model, again] = ["in.csv", "out.xlsx", "model.json", "again.csv"].map((name) =>
    join(folder, name),
  );
  writeFileSync(input, customers(300));
  for (const method of ["ddr", "som", "neat", "kmeans"]) {
    const trained = reportOf(
      "run",
      input,
      "--method",
      method,
      "--name",
      "=rich",
      "--save",
      model,
      "--out",
      book,
    );
    const applied = reportOf("apply", model, book, "--out", again);
    assert.deepEqual(applied.clusters, trained.clusters);
    const text = readFileSync(again, "utf8");
    assert.ok(text.includes("\n000007,2024-07-16,") && text.includes(",'=rich") && !text.includes(",=rich"));
  }
});

test("an output never replaces an input, and a failed run writes nothing", (context) => {
  const folder = scratch(context);
  const [input, link] = [join(folder, "in.csv"), join(folder, "link.csv")];
  copyFileSync(iris, input);
  symlinkSync(input, link);
  for (const output of [
    ["--out", input],
    ["--out", link],
    ["--save", input],
    ["--save", folder],
    ["--out", join(folder, "a.csv"), "--save", join(folder, "a.csv")],
    ["--out", join(folder, "a.csv"), "--segments", "64"],
  ]) {
    assert.equal(hexloom(["run", input, ...output]).status, 1, String(output));
  }
  assert.deepEqual(readdirSync(folder).sort(), ["in.csv", "link.csv"]);
  assert.deepEqual(readFileSync(input), readFileSync(iris));
});

test("figures are written as SVG and PNG", (context) => {
  const folder = scratch(context);
  const figures = ["plane:petal_width=plane.svg", "qe=qe.svg", "umatrix=map.png"].flatMap((figure) => [
    "--figure",
    figure,
  ]);
  assert.equal(hexloom(["run", iris, ...figures], { cwd: folder }).status, 0);
  assert.match(
    readFileSync(join(folder, "plane.svg"), "utf8"),
    /^<svg width="720" height="540".*petal_width/s,
  );
  assert.match(readFileSync(join(folder, "qe.svg"), "utf8"), /<polyline/);
  const png = readFileSync(join(folder, "map.png"));
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["PNG", 1440, 1080],
  );
});

test("--version and --help answer", () => {
  assert.equal(
    hexloom(["--version"]).stdout.trim(),
    JSON.parse(readFileSync(inProject("package.json"))).version,
  );
  assert.match(hexloom(["run", "--help"]).stdout, /--sigma.*Examples:/s);
});

test("the server listens on loopback, and serves only the built site", async (context) => {
  const server = spawn(process.execPath, [inProject("lib/cli.js"), "--port", "0"]);
  context.after(() => server.kill());
  const { hostname, port } = new URL(String(await once(server.stdout, "data")).match(/http\S+/)[0]);
  assert.equal(hostname, "127.0.0.1");
  const status = async (path) =>
    (await once(get({ hostname, port, path }), "response"))[0].resume().statusCode;
  const paths = [
    "/",
    "/hexloom.html",
    "/package.json",
    "/../package.json",
    "/%2e%2e/package.json",
    "/assets/",
    "/%",
  ];
  assert.deepEqual(await Promise.all(paths.map(status)), [200, 200, 404, 404, 404, 404, 404]);
});
