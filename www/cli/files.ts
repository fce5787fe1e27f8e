/** Files on disk. Each output is written whole or not at all, and never over an input. */
import { constants, openAsBlob } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { getSystemErrorMessage } from "node:util";
import writeFileAtomic from "write-file-atomic";

function refuse(verb: string, path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new Error(
      `Cannot ${verb} '${path}': ${error.errno ? getSystemErrorMessage(error.errno) : error.message}.`,
    );
  };
}

/** A file whose size is known before it is read. A pipe has none, so it is read at once. */
export async function readInput(path: string): Promise<Blob> {
  try {
    await access(path, constants.R_OK);
    return (await stat(path)).isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]);
  } catch (error) {
    return refuse("read", path)(error as NodeJS.ErrnoException);
  }
}

/** The same for two paths to one file, through links too. */
async function identity(path: string): Promise<string> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found ? `${found.dev}:${found.ino}` : resolve(path);
}

/** Refuses, before any work, outputs that would fail or destroy something. */
export async function checkOutputs(outputs: (string | undefined)[], inputs: string[]): Promise<void> {
  const taken = new Map<string, string>();
  for (const input of inputs) taken.set(await identity(input), "an input");
  for (const output of outputs.filter((path) => path !== undefined)) {
    const file = await identity(output);
    const folder = (await stat(output).catch(() => undefined))?.isDirectory();
    const use = folder ? "a folder" : taken.get(file);
    if (use) throw new Error(`Will not write '${output}', which is ${use}: choose another name.`);
    await access(dirname(output), constants.W_OK).catch(refuse("write", output));
    taken.set(file, "another output too");
  }
}

export async function writeOutputs(outputs: [path: string, content: Uint8Array | string][]): Promise<void> {
  for (const [path, content] of outputs) {
    const data =
      typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
    await writeFileAtomic(path, data).catch(refuse("write", path));
  }
}
