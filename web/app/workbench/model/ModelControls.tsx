import type { Family, FormulaOutline, ModelDescription } from "credence";
import { useRef } from "preact/hooks";
import { Fold, NumberInput, Select, useTask } from "../../kit/index.ts";
import { type Dataset, describeModel, type Field, outlineOf } from "../analysis/results.ts";
import { TextInput } from "../parts/inputs.tsx";
import { optionsOf } from "../parts/options.ts";
import { changeModel, offerModelBack, setOption } from "../project/edits.ts";
import type { Model } from "../project/project.ts";
import { own, withEntry } from "../project/records.ts";
import { FAMILIES } from "../sections/words.ts";
import { withExposure, withResponse, writeFormula } from "./formula.ts";
import { PredictorPicker } from "./PredictorPicker.tsx";

interface Props {
  dataset: Dataset;
  model: Model;
}

const MOST_UNFOLDED = 3;
const MOST_LEVELS_OFFERED = 200;
const METHODS = [
  { value: undefined, label: "Automatic" },
  { value: "laplace", label: "Laplace approximation" },
  { value: "importance", label: "Importance sampling" },
  { value: "nuts", label: "NUTS" },
] as const;

const columnOptions = (fields: Field[]) =>
  fields.map((field) => ({ value: field as Field | undefined, label: field.name }));

/** The formula's outline, or the last one that parsed. A click's outline counts at once, so that quick clicks add up. */
function useOutline({ dataset, model: { formula } }: Props) {
  const clicked = useRef<{ formula: string; outline: FormulaOutline }>(undefined);
  const parsed = useTask(formula.trim() ? (library) => outlineOf(library, dataset, formula) : undefined, [
    dataset,
    formula,
  ]);
  const setOutline = (outline: FormulaOutline, rest: Partial<Model> = {}) => {
    clicked.current = { formula: writeFormula(outline), outline };
    changeModel({ ...rest, formula: clicked.current.formula });
  };
  const outline = clicked.current?.formula === formula ? clicked.current.outline : parsed.value;
  return [formula.trim() ? outline : undefined, setOutline] as const;
}

function Levels({
  description: { response, predictors },
  model: { options },
}: {
  description: ModelDescription;
  model: Model;
}) {
  const categories = predictors.filter(({ levels }) => levels && levels.length <= MOST_LEVELS_OFFERED);
  const references = categories.map(({ name, levels = [] }) => (
    <Select
      key={name}
      label={`Reference level of ${name}`}
      value={levels.find((level) => level === own(options.references, name)) ?? levels[0]}
      options={optionsOf(levels.toSorted(new Intl.Collator("en", { numeric: true }).compare))}
      onChange={(level) => setOption("references", withEntry(options.references, name, level))}
    />
  ));
  const event = response.levels?.find((level) => level === options.event) ?? response.event;
  return (
    <>
      {response.levels && (
        <Select
          label="Model the probability of"
          value={event}
          options={optionsOf(response.levels)}
          onChange={(level) => setOption("event", level)}
        />
      )}
      {references.length > MOST_UNFOLDED ? <Fold summary="Reference levels">{references}</Fold> : references}
    </>
  );
}

export function ModelControls({ dataset, model }: Props) {
  const { formula, options } = model;
  const [outline, setOutline] = useOutline({ dataset, model });
  const described = useTask(outline && ((library) => describeModel(library, dataset, model)), [
    dataset,
    formula,
    options.family,
  ]);
  const description = outline && !described.error ? described.value : undefined;
  const fields = [...dataset.fields.values()];
  const response = fields.find(({ typed }) => typed === outline?.response.text);
  const family = options.family ?? description?.family;
  const isCount = family === "poisson" || family === "negbinomial";
  const exposure = fields.find(({ typed }) => outline?.offsets[0]?.text === `offset(log(${typed}))`);
  // The family, the event and the priors belong to the old response and its units.
  const chooseResponse = (field: Field | undefined) => {
    if (!field) return;
    const { seed, references, ...dropped } = options;
    const losesTerms =
      outline &&
      (outline.offsets.length > 0 ||
        !response ||
        outline.terms.some(({ text, columns }) => columns.includes(field.name) && text !== field.typed));
    if (Object.keys(dropped).length > 0 || losesTerms) {
      offerModelBack("The settings and terms that belonged to the previous response were dropped.");
    }
    setOutline(withResponse(outline, field), { options: { seed, ...(references && { references }) } });
  };

  return (
    <>
      <Select
        label="Response: what to predict"
        value={response}
        options={[
          ...(response ? [] : [{ value: undefined, label: outline?.response.text ?? "Choose a column" }]),
          ...columnOptions(fields),
        ]}
        onChange={chooseResponse}
      />
      {outline && <PredictorPicker dataset={dataset} outline={outline} onChange={setOutline} />}
      <TextInput
        label="Formula"
        code
        rows={3}
        value={formula}
        hint="As in R: y ~ a + b, a * b to interact, log(a), poly(a, 2) to curve, factor(a) for categories."
        onChange={(text) => changeModel({ formula: text })}
      />
      {outline && (
        <Select
          label="The response is"
          value={family}
          options={[
            ...(family ? [] : [{ value: undefined, label: "Not yet known" }]),
            ...Object.entries(FAMILIES).map(([value, { choice }]) => ({ value: value as Family, label: choice })),
          ]}
          onChange={(next) => setOption("family", next)}
        />
      )}
      {!options.family && family === "gaussian" && response?.summary.isCount && response.summary.min <= 1 && (
        <div class="suggestion">
          {response.name} holds only whole numbers from {response.summary.min}.{" "}
          <button type="button" class="link" onClick={() => setOption("family", "negbinomial")}>
            Model it as a count
          </button>
        </div>
      )}
      {outline && isCount && (exposure || outline.offsets.length === 0) && (
        <Select
          label="Counted per (exposure)"
          value={exposure}
          options={[
            { value: undefined, label: "Row" },
            ...columnOptions(
              fields.filter(
                (field) =>
                  field === exposure || (field !== response && field.type === "number" && field.summary.min > 0),
              ),
            ),
          ]}
          onChange={(field) => setOutline(withExposure(outline, field))}
        />
      )}
      {description && <Levels description={description} model={model} />}
      {outline && (
        <Fold summary="Method and seed">
          <Select
            label="Method"
            value={options.method === "auto" ? undefined : options.method}
            options={METHODS}
            onChange={(method) => setOption("method", method)}
          />
          <NumberInput
            label="Seed"
            value={options.seed}
            min={0}
            max={2 ** 32 - 1}
            integer
            onChange={(seed) => setOption("seed", seed)}
          />
        </Fold>
      )}
    </>
  );
}
