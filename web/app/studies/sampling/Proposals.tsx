import { DataTable, format, Section } from "../../kit/index.ts";
import { best } from "../shared/columns.ts";
import type { Details, Run } from "./analysis.ts";
import { nameOf, settings } from "./settings.ts";
import { effective, effectiveText, hasFailed, isHeavyTailed, verdictOf } from "./verdict.ts";

const paretoK = ({ diagnostics }: Run) => format.fixed(diagnostics.paretoK ?? Number.NaN, 2);

function failureOf(run: Run): string {
  const worth = `its ${format.count(run.sampler.draws)} draws are worth about ${effectiveText(run)}`;
  const tail = isHeavyTailed(run) ? `its Pareto k is ${paretoK(run)}, and ` : "";
  return `“${nameOf(run.sampler)}” has failed: ${tail}${worth}.`;
}

function Choice({ rivals }: { rivals: Run[] }) {
  const working = rivals.filter((run) => !hasFailed(run));
  if (working.length === 0) return <>With so few draws no proposal can be trusted.</>;
  const leader = best(working, effective);
  const lightest = best(working, ({ diagnostics }) => -(diagnostics.paretoK ?? 0));
  const standard = rivals.find(({ sampler }) => sampler.proposal === settings.initial.proposal) as Run;
  const figures = (run: Run) => `${effectiveText(run)} effective draws and k\u00a0=\u00a0${paretoK(run)}`;
  if (leader === standard) {
    return (
      <>
        The default, <strong>“{nameOf(standard.sampler)}”</strong>, gets the most from its draws
        {lightest === standard && " and has the lowest k"}: {figures(standard)}.
      </>
    );
  }
  return (
    <>
      In this run “{nameOf(leader.sampler)}” gets the most from its draws, with {figures(leader)}. The default,{" "}
      <strong>“{nameOf(standard.sampler)}”</strong>, has {figures(standard)}, and needs no scale chosen by hand.
    </>
  );
}

export function Proposals({ details: { run, rivals } }: { details: Details }) {
  return (
    <Section title="Which proposal?">
      <p>
        Any proposal that covers the posterior gives the right answer in the end. A poor one takes for ever, because a
        few draws carry all the importance. The prior ignores the data. The Laplace Gaussian sits on the posterior’s
        peak, but its tails are thin. The Student-t has the same centre and shape with heavier tails, and the fitted
        Student-t also adjusts itself to the posterior after a trial run.
      </p>
      <p>
        Two numbers judge them. The <em>effective draws</em> are how many independent draws from the posterior would be
        as precise, for the weight that is estimated worst. <em>Pareto k</em> measures how wild the largest importances
        are: lower is better, and above {format.significant(run.diagnostics.paretoKLimit ?? 0.7, 2)} neither an estimate
        nor its error can be trusted.
      </p>
      <DataTable
        caption={`The proposals, at ${format.count(run.sampler.draws)} draws each`}
        rows={rivals}
        highlight={(rival) => rival === run}
        columns={[
          { header: "Proposal", text: true, cell: ({ sampler }) => nameOf(sampler) },
          { header: "Effective draws", cell: (rival) => effectiveText(rival) },
          { header: "Pareto k", cell: paretoK },
          { header: "Log evidence", cell: ({ evidence }) => format.plusMinus(evidence.value, evidence.se) },
          {
            header: "Verdict",
            text: true,
            cell: (rival) => <span class={hasFailed(rival) ? "bad" : undefined}>{verdictOf(rival)}</span>,
          },
        ]}
      />
      <p>
        <Choice rivals={rivals} /> {rivals.filter(hasFailed).map(failureOf).join(" ")}
      </p>
    </Section>
  );
}
