import { CredenceError } from "../errors.ts";
import type { Control } from "../types/common.ts";
import { loadModule, type ModuleName, unwrap } from "./module.ts";

/** Runs a named operation of a wasm module to its end, block by block. */
export async function run<Result>(
  moduleName: ModuleName,
  name: string,
  input: object,
  control: Control = {},
): Promise<Result> {
  const operation = new (await loadModule(moduleName)).Operation();
  try {
    let round = unwrap(operation.start(name, input));
    while (round.blocks > 0) {
      const results: Float64Array[] = [];
      for (let block = 0; block < round.blocks; block++) {
        if (control.signal?.aborted) throw new CredenceError("cancelled", "The work was cancelled.");
        results.push(unwrap(operation.runBlock(block)));
        const fraction = round.from + ((round.to - round.from) * results.length) / round.blocks;
        control.onProgress?.({ stage: round.stage, fraction });
      }
      round = unwrap(operation.absorb(results));
    }
    return unwrap(operation.result()) as Result;
  } finally {
    operation.delete();
  }
}
