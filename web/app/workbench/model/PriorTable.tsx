import type { Prior, PriorSummary } from "credence";
import { DataTable, NumberInput } from "../../kit/index.ts";
import { own, withEntry } from "../project/records.ts";
import { INTERCEPT } from "../sections/coefficients.ts";

interface Props {
  /** The priors in force, defaults included. */
  priors: PriorSummary[];
  labelOf(name: string): string;
  prior: Prior | undefined;
  onChange(prior: Prior): void;
}

type Chosen = { mean?: number; sd?: number } | undefined;

const SMALLEST = 1e-100;
const rounded = (value: number) => Number(value.toPrecision(3));

export function PriorTable({ priors, labelOf, prior = {}, onChange }: Props) {
  const slotOf = ({ name, distribution }: PriorSummary) =>
    name === INTERCEPT
      ? "intercept"
      : distribution === "exponential"
        ? (name as "sigma" | "overdispersion")
        : undefined;
  const chosen = (row: PriorSummary): Chosen => {
    const slot = slotOf(row);
    return slot ? prior[slot] : own(prior.terms, row.name);
  };
  const choose = (row: PriorSummary, value: Chosen) => {
    const slot = slotOf(row);
    onChange(
      withEntry(prior, slot ?? "terms", (slot ? value : withEntry(prior.terms, row.name, value as never)) as never),
    );
  };
  const input = (row: PriorSummary, key: "mean" | "sd") => {
    const isNormal = row.distribution === "normal";
    if (!isNormal && key === "sd") return null;
    const start = isNormal ? { mean: rounded(row.mean), sd: rounded(row.sd) } : {};
    return (
      <NumberInput
        key={row.name}
        label={`Prior ${key === "sd" ? "SD" : key} of ${labelOf(row.name)}`}
        value={chosen(row)?.[key]}
        placeholder={chosen(row) ? undefined : String(rounded(row[key]))}
        min={isNormal && key === "mean" ? undefined : SMALLEST}
        onChange={(value) => value === undefined || choose(row, { ...start, ...chosen(row), [key]: value })}
      />
    );
  };
  return (
    <div class="editable">
      <DataTable
        caption="Each parameter’s prior. Type in a box to set your own."
        rows={priors}
        pageSize={25}
        columns={[
          {
            header: "Parameter",
            text: true,
            cell: ({ name }) => (name === INTERCEPT ? "Intercept, at the predictors’ means" : labelOf(name)),
          },
          {
            header: "Shape",
            text: true,
            cell: ({ distribution }) => (distribution === "normal" ? "Normal" : "Exponential"),
          },
          { header: "Mean", text: true, cell: (row) => input(row, "mean") },
          { header: "SD", text: true, cell: (row) => input(row, "sd") },
          {
            header: "Set by",
            text: true,
            cell: (row) =>
              chosen(row) ? (
                <button
                  type="button"
                  class="link"
                  aria-label={`You: reset ${labelOf(row.name)}`}
                  onClick={() => choose(row, undefined)}
                >
                  You: reset
                </button>
              ) : (
                "Default"
              ),
          },
        ]}
      />
    </div>
  );
}
