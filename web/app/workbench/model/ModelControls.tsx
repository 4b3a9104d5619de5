import type { Family, FormulaOutline, ModelDescription } from "credence";
import { useRef } from "preact/hooks";
import { Fold, format, NumberInput, Select, useTask } from "../../kit/index.ts";
import { TextInput } from "../../kit/inputs.tsx";
import { optionsOf } from "../../kit/options.ts";
import { type Dataset, describeModel, type Field, outlineOf } from "../analysis/results.ts";
import { changeModel, offerModelBack, reviseModel, setFormula, setOption } from "../project/edits.ts";
import type { Model } from "../project/project.ts";
import { own } from "../project/records.ts";
import { FAMILIES, isCount } from "../sections/words.ts";
import { withExposure, withResponse, writeFormula } from "./formula.ts";
import { PredictorPicker } from "./PredictorPicker.tsx";
import { baselinesOf, handSet, withOtherEvent, withoutPriors, withReference, withStandingPriors } from "./priors.ts";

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
  const setOutline = (outline: FormulaOutline, options?: Model["options"]) => {
    clicked.current = { formula: writeFormula(outline), outline };
    if (options) changeModel({ formula: clicked.current.formula, options });
    else setFormula(clicked.current.formula);
  };
  const outline = clicked.current?.formula === formula ? clicked.current.outline : parsed.value;
  return [formula.trim() ? outline : undefined, setOutline] as const;
}

function Levels({ dataset, model: { options }, description }: Props & { description: ModelDescription }) {
  const { response, predictors } = description;
  const chooseReference = (column: string, level: string) =>
    reviseModel(
      { options: withReference(options, column, level, baselinesOf(dataset, description)) },
      `Priors that you set were dropped, because they were measured from the previous reference level of ${column}.`,
    );
  const chooseEvent = (level: string) =>
    reviseModel(
      { options: withOtherEvent(withStandingPriors(options, description, baselinesOf(dataset, description)), level) },
      "The means of the priors that you set have changed sign, so that they say the same of the other outcome.",
    );
  const categories = predictors.filter(({ levels }) => levels && levels.length <= MOST_LEVELS_OFFERED);
  const references = categories.map(({ name, levels = [] }) => (
    <Select
      key={name}
      label={`Reference level of ${name}`}
      value={levels.find((level) => level === own(options.references, name)) ?? levels[0]}
      options={optionsOf(levels.toSorted(new Intl.Collator("en", { numeric: true }).compare))}
      onChange={(level) => chooseReference(name, level)}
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
          onChange={chooseEvent}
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
    options.references,
  ]);
  const description = outline && !described.error ? described.value : undefined;
  const fields = [...dataset.fields.values()];
  const response = fields.find(({ typed }) => typed === outline?.response.text);
  const family = options.family ?? description?.family;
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
    setOutline(withResponse(outline, field), { seed, ...(references && { references }) });
  };
  // The coefficients' priors and the offsets are on the scale of the family's link.
  const chooseFamily = (next: Family | undefined) => {
    if (!outline || !next) return;
    const chosen = { ...options, family: next };
    if (!family || FAMILIES[next].scale === FAMILIES[family].scale) return changeModel({ options: chosen });
    // An offset that was typed before a count was chosen is already meant for it.
    const losesOffsets = outline.offsets.length > 0 && FAMILIES[family].scale !== "";
    const lost = [
      ...(handSet(options.prior).length > 0 ? ["the priors that you set"] : []),
      ...(losesOffsets ? [exposure ? `the exposure, ${exposure.name}` : "the offset"] : []),
    ];
    if (lost.length > 0)
      offerModelBack(`This kind of response is on another scale, so the model has lost ${format.list(lost)}.`);
    if (losesOffsets) setOutline(withExposure(outline, undefined), withoutPriors(chosen));
    else changeModel({ options: withoutPriors(chosen) });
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
        onChange={setFormula}
      />
      {outline && (
        <Select
          label="The response is"
          value={family}
          options={[
            ...(family ? [] : [{ value: undefined, label: "Not yet known" }]),
            ...Object.entries(FAMILIES).map(([value, { choice }]) => ({ value: value as Family, label: choice })),
          ]}
          onChange={chooseFamily}
        />
      )}
      {!options.family && family === "gaussian" && response?.summary.isCount && response.summary.min <= 1 && (
        <div class="suggestion">
          {response.name} holds only whole numbers from {response.summary.min}.{" "}
          <button type="button" class="link" onClick={() => chooseFamily("negbinomial")}>
            Model it as a count
          </button>
        </div>
      )}
      {outline && (exposure || (isCount(family) && outline.offsets.length === 0)) && (
        <Select
          label="Counted per (exposure)"
          value={exposure}
          options={[
            { value: undefined, label: "Row" },
            ...columnOptions(fields.filter((field) => field !== response && field.type === "number")),
          ]}
          onChange={(field) => setOutline(withExposure(outline, field))}
        />
      )}
      {exposure && exposure.summary.min <= 0 && (
        <div class="suggestion" role="status">
          An exposure must be above zero, and {exposure.name} goes down to {format.significant(exposure.summary.min)}.
          To leave such rows out, enter their value as a code for missing on the Data step.
        </div>
      )}
      {description && <Levels dataset={dataset} description={description} model={model} />}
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
