import type { Prior, PriorSummary } from "credence";
import { DataTable, NumberInput } from "../../kit/index.ts";
import { own, withEntry } from "../project/records.ts";
import { defaultText } from "../sections/widening.ts";
import { type Baseline, type Baselines, INTERCEPT } from "./priors.ts";

interface Props {
  /** The priors in force, defaults included. */
  priors: PriorSummary[];
  /** What an empty box stands for. */
  defaults: PriorSummary[];
  labelOf(name: string): string;
  baselines: Baselines;
  prior: Prior | undefined;
  onChange(prior: Prior): void;
}

type Key = "mean" | "sd";
type Chosen = Partial<Record<Key, number>> | undefined;

const rounded = (value: number, digits = 3) => Number(value.toPrecision(digits));

const baselineText = ({ column, reference, isContrast }: Baseline) =>
  isContrast ? `compared with ${reference}` : `where ${column} is ${reference}`;

const slotOf = ({ name, distribution }: PriorSummary) =>
  name === INTERCEPT ? "intercept" : distribution === "exponential" ? (name as "sigma" | "overdispersion") : undefined;

export function PriorTable({ priors, defaults, labelOf, baselines, prior = {}, onChange }: Props) {
  // The fit multiplies each stored sd by the width, and the boxes hold what the fit uses.
  const width = prior.scale ?? 1;
  const chosen = (row: PriorSummary): Chosen => {
    const slot = slotOf(row);
    const stored: Chosen = slot ? prior[slot] : own(prior.terms, row.name);
    return stored?.sd === undefined ? stored : { mean: stored.mean ?? 0, sd: rounded(stored.sd * width, 15) };
  };
  const choose = (row: PriorSummary, value: Chosen) => {
    const slot = slotOf(row);
    const stored = value?.sd === undefined ? value : { ...value, sd: value.sd / width };
    onChange(
      withEntry(prior, slot ?? "terms", (slot ? stored : withEntry(prior.terms, row.name, stored as never)) as never),
    );
  };
  const input = (row: PriorSummary, key: Key) => {
    const keys: Key[] = row.distribution === "normal" ? ["mean", "sd"] : ["mean"];
    if (!keys.includes(key)) return null;
    const usual = row.isDefault ? row : (defaults.find(({ name }) => name === row.name) ?? row);
    const start = Object.fromEntries(keys.map((each) => [each, rounded(usual[each])]));
    const type = (value: number | undefined) => {
      const next: Chosen = { ...start, ...withEntry(chosen(row), key, value) };
      const isUsual = value === undefined && keys.every((each) => next[each] === start[each]);
      choose(row, isUsual ? undefined : next);
    };
    return (
      <NumberInput
        key={row.name}
        label={`Prior ${key === "sd" ? "SD" : key} of ${labelOf(row.name)}`}
        value={chosen(row)?.[key]}
        placeholder={String(start[key])}
        positive={key === keys.at(-1)}
        onChange={type}
      />
    );
  };
  const parameter = ({ name, isDefault }: PriorSummary) => (
    <>
      {labelOf(name)}{" "}
      <small class="block">
        {name !== INTERCEPT
          ? baselines(name).map(baselineText).join(", ")
          : isDefault
            ? "on average, with levels counted equally"
            : "at the predictors’ means"}
      </small>
    </>
  );
  return (
    <div class="editable">
      <DataTable
        caption="Each parameter’s prior. Type in a box to set your own."
        rows={priors}
        pageSize={25}
        columns={[
          { header: "Parameter", text: true, cell: parameter },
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
                defaultText(row)
              ),
          },
        ]}
      />
    </div>
  );
}
