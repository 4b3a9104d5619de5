export { CredenceError } from "./errors.ts";
export type * from "./types/analysis.ts";
export type * from "./types/common.ts";
export type * from "./types/fit.ts";
export type * from "./types/posterior.ts";
export type * from "./types/table.ts";
