/** The command line's options. Rust checks their values, and knows their defaults. */
import { type Command, InvalidArgumentError } from "commander";
import type { OpenOptions, Role, Spec } from "../engine/index.js";

export interface ReadingFlags
  extends Pick<OpenOptions, "sheet" | "delimiter" | "encoding" | "decimal" | "header" | "missing"> {
  keepCode?: string[];
  feature?: string[];
  label?: string[];
  id?: string[];
  ignore?: string[];
}

export interface WritingFlags {
  json?: boolean;
  out?: string;
}

export interface RunFlags extends ReadingFlags, WritingFlags, Omit<Spec, "fitnessChanges"> {
  switch?: Spec["fitnessChanges"];
  workers?: number;
  name?: string[];
  save?: string;
  figure?: [name: string, path: string][];
}

function number(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(value)) throw new InvalidArgumentError("It must be a number.");
  return value;
}

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const countOrWord = (text: string): number | string => (/^\d+$/.test(text) ? Number(text) : text);

/** The parts of a text that must have a pattern. */
function parts(text: string, pattern: RegExp, example: string): string[] {
  const match = pattern.exec(text);
  if (!match) throw new InvalidArgumentError(`Write it like ${example}.`);
  return match.slice(1);
}

const grid = (text: string): number[] => parts(text, /^(\d+)[x×](\d+)$/i, "12x8").map(Number);

function weights(text: string): object {
  const [ch, k, n] = parts(text, /^(.+),(.+),(.+)$/, "1,1e9,10").map(number);
  return { ch, k, n };
}

function change(text: string): object {
  const [generation, fitness] = parts(text, /^(\d+):(.+)$/, "40:silhouette");
  return { generation: Number(generation), fitness };
}

/** For an option that may be given many times. */
function each<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function trainingOptions(command: Command): Command {
  return command
    .optionsGroup("Any method:")
    .option("--method <name>", "ddr (default), som, neat or kmeans")
    .option("--scale <name>", "zscore (default), robust, range or none")
    .option("--seed <number>", "decides every random choice (default: 1)", count)
    .option("--hold-out <share>", "also test on this share of the rows, unseen", number)
    .option("--workers <number>", "threads to use (default: the cores, for a large map)", count)
    .optionsGroup("Maps (ddr and som):")
    .option("--sigma <number>", "ddr: how gently links slacken (default: 0.5)", number)
    .option("--alpha <number>", "som: the length of every link (default: 1)", number)
    .option("--distance <name>", "som: hops (default) or euclidean")
    .option("--grid <ROWSxCOLS>", "the map's size (default: from the data)", grid)
    .option("--lattice <name>", "hexagonal (default) or square")
    .option("--torus", "wrap the map both ways")
    .option("--start <name>", "axes (default) or random")
    .option("--update <name>", "batch (default) or online")
    .option("--epochs <number>", "a number, or toolbox (default: 30 or more)", countOrWord)
    .option("--polish", "mend the map's tears after training")
    .option("--segments <rule>", "auto (default), gaps or a number", countOrWord)
    .optionsGroup("Evolution (neat):")
    .option("--k <number>", "clusters, for kmeans too (default: 3)", count)
    .option("--mode <name>", "standard (default), paper or shapes")
    .option("--fitness <name>", "ch, variance, sdbw or silhouette (default: the mode's)")
    .option("--weights <CH,K,N>", "the weights of the ch fitness (default: 1,1e9,10)", weights)
    .option("--switch <GENERATION:FITNESS>", "change the fitness on the way (repeatable)", each(change))
    .option("--population <number>", "genomes (default: 100)", count)
    .option("--generations <number>", "(default: 100)", count)
    .option("--refine", "let k-means help")
    .optionsGroup("Output:")
    .option("--name <text>", "name the next cluster (repeatable)", each(String))
    .option("--save <MODEL.json>", "save the model")
    .option(
      "--figure <NAME=FILE>",
      "draw net, umatrix, hits, links, segments, plane:COLUMN, partition, network, fitness and others, as .svg or .png (repeatable)",
      each((text) => parts(text, /^(.+)=([^=]+\.(?:svg|png))$/i, "umatrix=map.svg or net=net.png")),
    );
}

export function writingOptions(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--json", "print the whole report as JSON")
    .option(
      "--out <ROWS.csv|.xlsx>",
      "write every row with its cluster",
      (text) => parts(text, /^(.+\.(?:csv|xlsx))$/i, "rows.csv or rows.xlsx")[0],
    );
}

export function readingOptions(command: Command): Command {
  return command
    .optionsGroup("Reading the file (all worked out by default):")
    .option("--label <column>", "colour and score by this column", each(String))
    .option("--ignore <column>", "do not train on it (repeatable)", each(String))
    .option("--feature <column>", "train on it; text becomes one-hot (repeatable)", each(String))
    .option("--id <column>", "treat it as an identifier (repeatable)", each(String))
    .option("--sheet <name>", "a workbook's sheet")
    .option("--header <row>", "the row with the column names; 0 for none", count)
    .option("--delimiter <character>", "what stands between cells")
    .option("--encoding <name>", "such as utf-8 or windows-1252")
    .option("--decimal <mark>", "point or comma")
    .option("--missing <text>", "one more marker for a missing value (repeatable)", each(String))
    .option("--keep-code <column>", "its code, such as -200, is a real number (repeatable)", each(String));
}

/** Splits the flags that say how to read the file from all the others. */
export function splitReading<Flags extends ReadingFlags>(
  flags: Flags,
): [OpenOptions, Omit<Flags, keyof ReadingFlags>] {
  const {
    sheet,
    delimiter,
    encoding,
    decimal,
    header,
    missing,
    keepCode,
    feature,
    label,
    id,
    ignore,
    ...rest
  } = flags;
  const roles = new Map<string, Role>();
  for (const [role, columns = []] of Object.entries({ feature, label, id, ignored: ignore })) {
    for (const column of columns) {
      if ((roles.get(column) ?? role) !== role)
        throw new Error(`Column '${column}' is given two roles: choose one.`);
      roles.set(column, role as Role);
    }
  }
  return [
    {
      sheet,
      delimiter,
      encoding,
      decimal,
      header,
      missing,
      keepCodes: keepCode,
      roles: Object.fromEntries(roles),
    },
    rest,
  ];
}
