import { text } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { FormulaOutline } from "../types/analysis.ts";

const PLAIN_NAME = /^(?!\.(\d|$))(?!.*\u00a0)[A-Za-z.\u0080-\uffff][\w.\u0080-\uffff]*$/s;

/** A column's name as a formula needs it, and as coefficients are named: in backticks unless it is plain. */
export function quoteName(name: string): string {
  return PLAIN_NAME.test(name) ? name : `\`${name.replace(/[`\\]/g, "\\$&")}\``;
}

/** The response and the multiplied-out terms of a formula on columns with these names. It reads no data. */
export async function outlineFormula(formula: string, columnNames: readonly string[]): Promise<FormulaOutline> {
  text(formula, "The formula");
  return run("regression", "outlineFormula", { formula, columnNames });
}
