// A user's model, typeset. Names from their file are only ever the text of an element, never TeX or markup.
import type { Family } from "credence";
import type { ComponentChildren } from "preact";
import { format, Maths, tex } from "../../kit/index.ts";
import type { Fitted } from "../../workbench/analysis/results.ts";
import { INTERCEPT } from "../../workbench/model/priors.ts";
import { type Coefficient, coefficientsOf } from "../../workbench/sections/coefficients.ts";
import { eventOf, plain } from "../../workbench/sections/words.ts";

const MOST_TERMS = 14;
/** A formula cannot break inside a name. The table of priors has it whole. */
const LONGEST_NAME = 34;

const LOGIT = tex`\log \frac{p_i}{1 - p_i} = \eta_i,`;
const LOG = tex`\log \mu_i = \eta_i,`;

const LIKELIHOODS: Record<Family, Record<string, ReturnType<typeof tex>>> = {
  gaussian: { response: tex`y_i \sim \mathcal{N}(\eta_i, \sigma^2),` },
  bernoulli: { response: tex`y_i \sim \operatorname{Bernoulli}(p_i),`, link: LOGIT },
  binomial: { response: tex`y_i \sim \operatorname{Binomial}(n_i, p_i),`, link: LOGIT },
  poisson: { response: tex`y_i \sim \operatorname{Poisson}(\mu_i),`, link: LOG },
  negbinomial: {
    response: tex`y_i \sim \operatorname{NegBin}(\mu_i, \kappa),`,
    variance: tex`\operatorname{Var} y_i = \mu_i + \kappa^2 \mu_i^2,`,
    link: LOG,
  },
};

const isWeight = ({ isSlope, name }: Coefficient) => isSlope || name === INTERCEPT;

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** The symbol of the fit's parameter at `place`: β with its number, σ or κ. */
export function symbolOf({ fit }: Fitted, coefficient: Coefficient, place: number): ComponentChildren {
  if (!isWeight(coefficient)) return <mi>{fit.family === "gaussian" ? "σ" : "κ"}</mi>;
  return (
    <msub>
      <mi>β</mi>
      <mn>{fit.hasIntercept ? place : place + 1}</mn>
    </msub>
  );
}

/** "[species = Gentoo]" for each label such as "species: Gentoo". */
function indicatorsOf({ fit }: Fitted): Map<string, string> {
  return new Map(
    fit.predictors.flatMap(({ name, levels = [] }) =>
      levels.map((level) => [`${name}: ${level}`, `[${shortened(`${name} = ${level}`)}]`] as const),
    ),
  );
}

/** One for each side of an interaction, so that a line can break between them. */
function factorsOf({ isSlope, label }: Coefficient, indicators: Map<string, string>): string[] {
  return isSlope ? label.split(" × ").map((part) => indicators.get(part) ?? shortened(part)) : [];
}

interface Term {
  symbol: ComponentChildren;
  factors: string[];
}

function termsOf(fitted: Fitted): Term[] {
  const indicators = indicatorsOf(fitted);
  const terms = coefficientsOf(fitted)
    .filter(isWeight)
    .map((weight, place) => ({ symbol: symbolOf(fitted, weight, place), factors: factorsOf(weight, indicators) }));
  const gap = { symbol: <mi>⋯</mi>, factors: [] };
  if (terms.length > MOST_TERMS) terms.splice(MOST_TERMS - 2, terms.length - MOST_TERMS + 1, gap);
  for (const offset of fitted.fit.offsets) {
    terms.push({ symbol: <mtext>{shortened(plain(offset).replace(/^offset\((.*)\)$/s, "$1"))}</mtext>, factors: [] });
  }
  return terms;
}

function LinearPredictor({ fitted }: { fitted: Fitted }) {
  return (
    <div class="equation sum">
      <Maths of={tex`\eta_i`} />
      {termsOf(fitted).map(({ symbol, factors }, place) => (
        <span key={place}>
          <math>
            <mo lspace="0.25em" rspace="0.25em">
              {place === 0 ? "=" : "+"}
            </mo>
            {symbol}
          </math>
          {factors.map((factor, side) => (
            <math key={side}>
              <mo lspace="0.1em" rspace="0.1em">
                ⋅
              </mo>
              <mtext>{factor}</mtext>
            </math>
          ))}
        </span>
      ))}
    </div>
  );
}

function responseOf({ fit }: Fitted): ComponentChildren {
  const [y, name] = [<Maths key="y" of={tex`y_i`} />, plain(fit.response.name)];
  if (fit.family === "bernoulli") {
    return (
      <>
        <Maths of={tex`p_i`} /> is the probability {eventOf(fit)}
      </>
    );
  }
  if (fit.family !== "binomial") return [y, ` is ${name}`];
  return (
    <>
      {y} counts the successes in <Maths of={tex`n_i`} /> trials, as given by {name}
    </>
  );
}

export function ModelEquation({ fitted }: { fitted: Fitted }) {
  const { family, settings } = fitted.fit;
  const hasLevels = fitted.fit.predictors.some(({ levels }) => levels);
  return (
    <>
      <div class="equations">
        {Object.values(LIKELIHOODS[family]).map((part) => (
          <Maths key={part} block of={part} />
        ))}
      </div>
      <LinearPredictor fitted={fitted} />
      <p>
        Here {responseOf(fitted)} in row <Maths of={tex`i`} />, and the predictors take that row’s values.
        {hasLevels && " A statement in square brackets is 1 where it holds and 0 elsewhere."}
        {settings.noiseVariance !== undefined &&
          ` The noise variance is fixed at ${format.significant(settings.noiseVariance)}.`}
      </p>
    </>
  );
}
