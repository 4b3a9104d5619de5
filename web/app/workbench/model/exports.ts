import type { Fit } from "credence";
import { download, downloadCsv, fileStem, type Library } from "../../kit/index.ts";
import type { Contest } from "../analysis/comparison.ts";
import { FAMILIES } from "../sections/words.ts";

const DRAWS = 4000;

/** Some fields of each record, as named columns. */
const columnsOf = <Row extends object>(rows: Row[], keys: (keyof Row & string)[]) =>
  Object.fromEntries(keys.map((key) => [key, rows.map((row) => row[key] as number | string | null)]));

export function downloadCoefficients(title: string, { parameters, ratios, family }: Fit): Promise<void> {
  const name = FAMILIES[family].ratio?.toLowerCase().replace(" ", "_");
  const ratioColumns = (["median", "lower", "upper"] as const).map((key) => [
    `${name}_${key}`,
    parameters.map((parameter) => ratios.find((ratio) => ratio.name === parameter.name)?.[key]),
  ]);
  const columns = columnsOf(parameters, ["name", "mean", "sd", "median", "lower", "upper", "ess", "mcse"]);
  return downloadCsv(`${title} coefficients`, { ...columns, ...(name && Object.fromEntries(ratioColumns)) });
}

export async function downloadDraws(library: Library, title: string, fit: Fit): Promise<void> {
  const { names, values } = await library.draws(fit, { count: DRAWS });
  const columns = names.map((name, at) => ({
    name,
    type: "number" as const,
    values: values.values.slice(at * values.rows, (at + 1) * values.rows),
  }));
  download(
    `${fileStem(`${title} draws`)}.csv`,
    await library.csvWith({ rowCount: values.rows, columns, notes: [] }, []),
  );
}

export function downloadComparison(title: string, { entrants, results = [] }: Contest): Promise<void> {
  const columns = columnsOf(results, [
    "formula",
    "elpd",
    "elpdDifference",
    "differenceSe",
    "evidence",
    "evidenceSe",
    "probability",
  ]);
  return downloadCsv(`${title} comparison`, { model: entrants.map(({ name }) => name), ...columns });
}
