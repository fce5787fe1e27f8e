// Takes out of a wasm module what a page can never use.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The standard library's ways into a panic. None of them returns. */
const PANIC = /^(core|alloc)\b[^<]*::(panic\w*|\w+_fail(ed)?|capacity_overflow|handle_error)(::<.*)?$/;

/**
 * In a browser a panic prints nothing and ends in a trap. Trapping at once keeps every check, and
 * spares each of them the code that would pass on its message and its place in the source.
 */
function trapAtOnce(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANIC.test(binaryen.Function.getName(func))) binaryen.Function.setBody(func, module.unreachable());
  }
  module.runPasses(["inlining-optimizing"]);
}

/**
 * Blanks those places, which nothing reads any more. Each is four 32-bit words in the read-only
 * data: the address and length of a source file's path, a line and a column.
 */
function blankPlaces(file) {
  const module = binaryen.readBinary(file);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  module.dispose();
  const original = Buffer.from(data);
  const inFile = file.subarray(file.indexOf(original));
  for (let at = 0; at + 16 <= original.length; at += 4) {
    const start = original.readUInt32LE(at) - offset;
    const end = start + original.readUInt32LE(at + 4);
    if (
      start >= 0 &&
      end - start < 1024 &&
      /^[^\0]+\.rs\0$/.test(original.toString("latin1", start, end + 1))
    ) {
      inFile.fill(0, at, at + 16).fill(0, start, end);
    }
  }
  return file;
}

/** Rewrites a module in place. It must still have its functions' names, which are then left out. */
export function shrink(path) {
  const module = binaryen.readBinary(blankPlaces(readFileSync(path)));
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setOneCallerInlineMaxSize(0);
  // The lowest addresses are the far end of the stack.
  binaryen.setLowMemoryUnused(true);
  trapAtOnce(module);
  module.optimize();
  // Namesakes are alike, and gzip finds only the repeats that lie close together.
  module.runPasses(["reorder-functions-by-name", "strip-producers"]);
  writeFileSync(path, module.emitBinary());
  module.dispose();
}
