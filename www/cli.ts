#!/usr/bin/env node
/** The command line. A refusal is one sentence on standard error, and exit status 1. */
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { apply, run } from "./cli/commands.js";
import { count, readingOptions, trainingOptions, writingOptions } from "./cli/options.js";
import { serve } from "./cli/serve.js";

const manifest = readFileSync(new URL("../package.json", import.meta.url), "utf8");
const { version, description } = JSON.parse(manifest) as { version: string; description: string };

const EXAMPLES = `
Examples:
  hexloom
  hexloom run customers.xlsx --out labelled.xlsx --save model.json
  hexloom run iris.csv --sigma 0.2 --grid 12x8 --figure umatrix=map.svg
  hexloom run moons.csv --method neat --mode shapes --k 2 --json
  hexloom apply model.json new.csv --out labelled.csv`;

const program = new Command("hexloom")
  .description(`${description}.\nWith no command, serves the page and prints its address.`)
  .version(version)
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) =>
      write(
        `${text
          .trim()
          .replace(/^error: (.)/, (_, c: string) => c.toUpperCase())
          .replace("\n", " ")}\n`,
      ),
  })
  .addHelpText("afterAll", EXAMPLES)
  .option("--port <number>", "the page's port (default: 5174, or a free one)", count)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .allowExcessArguments()
  .action((options: { port?: number; host: string }) => {
    const [unknown] = program.args;
    if (unknown)
      throw new Error(`There is no command '${unknown}': use run or apply, or none to serve the page.`);
    return serve(options);
  });

const train = program.command("run").description("train on a file, and print a summary").argument("<file>");
writingOptions(readingOptions(trainingOptions(train)))
  .allowExcessArguments(false)
  .action(run);

const label = program
  .command("apply")
  .description("label a file's rows with a saved model")
  .argument("<model>")
  .argument("<file>");
writingOptions(readingOptions(label)).allowExcessArguments(false).action(apply);

// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

program.parseAsync().catch((error: Error) => {
  console.error(error.message.replace(/\p{Cc}/gu, " "));
  process.exitCode = 1;
});
