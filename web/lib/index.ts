export { CredenceError } from "./errors.ts";
export { READ_LIMITS } from "./read/limits.ts";
export { readTable } from "./read/read-table.ts";
export { writeCsv } from "./read/write-csv.ts";
export type * from "./types/analysis.ts";
export type * from "./types/common.ts";
export type * from "./types/fit.ts";
export type * from "./types/posterior.ts";
export type * from "./types/table.ts";
