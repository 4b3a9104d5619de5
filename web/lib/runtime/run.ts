import { checkOptions, controlRules } from "../options.ts";
import type { Control } from "../types/common.ts";
import { Job } from "./job.ts";
import type { ModuleName } from "./module.ts";
import { pacer } from "./pace.ts";
import { Team } from "./team.ts";

/** Runs a named operation of a wasm module to its end, block by block. */
export async function run<Result>(
  moduleName: ModuleName,
  name: string,
  input: object,
  { signal, onProgress, workers }: Control = {},
): Promise<Result> {
  const control = { signal, onProgress, workers };
  checkOptions(control, controlRules);
  const pace = pacer(control);
  const order = { moduleName, name, input };
  const job = new Job(order);
  let team: Team | undefined;
  try {
    await pace("Preparing", 0);
    team = new Team(job, order, workers, await job.start());
    while (job.round.blocks > 0) await team.runRound(pace);
    return job.result() as Result;
  } finally {
    team?.close();
    job.close();
  }
}
