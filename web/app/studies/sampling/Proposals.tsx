import { DataTable, format, Section } from "../../kit/index.ts";
import type { Details, Run } from "./analysis.ts";
import { nameOf, settings } from "./settings.ts";
import { effectiveText, failureOf, hasFailed, paretoText, quoted, rankingOf, verdictOf } from "./verdict.ts";

export function Proposals({ details: { run, rivals } }: { details: Details }) {
  const standard = rivals.find(({ sampler }) => sampler.proposal === settings.initial.proposal) as Run;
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
          { header: "Pareto k", cell: paretoText },
          { header: "Log evidence", cell: ({ evidence }) => format.plusMinus(evidence.value, evidence.se) },
          {
            header: "Verdict",
            text: true,
            cell: (rival) => <span class={hasFailed(rival) ? "bad" : undefined}>{verdictOf(rival)}</span>,
          },
        ]}
      />
      <p>
        The default is <strong>{quoted(standard)}</strong>, which needs no scale chosen by hand.{" "}
        {rankingOf(standard, rivals)} {rivals.filter(hasFailed).map(failureOf).join(" ")}
      </p>
    </Section>
  );
}
