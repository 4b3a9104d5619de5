import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { format, Section } from "../../kit/index.ts";
import { ppm } from "../../studies/co2/Summary.tsx";
import { rollingChart } from "../charts.ts";
import { BACKTEST_MONTHS, type Rolling } from "./analysis.ts";
import { ScoreTable } from "./Contest.tsx";
import { CO2_AXES, scoreChart } from "./charts.ts";
import { LEVEL, RIVALS } from "./models.ts";

export function RollingSection({ rolling }: { rolling: Rolling }) {
  const { co2, backtest, scores } = rolling;
  const { course, tuned, process } = scores;
  const [byOrigin, forecasts] = useMemo(() => {
    const record = { time: co2.year, observed: co2.ppm };
    return [scoreChart(rolling), rollingChart(backtest, record, LEVEL, CO2_AXES)];
  }, [rolling]);
  const count = backtest.origins.length;
  const wins = process.byOrigin.filter(({ crps }, origin) =>
    [course, tuned].every((rival) => crps < (rival.byOrigin[origin]?.crps ?? 0)),
  ).length;
  const rows = RIVALS.map(({ key, name }) => ({ name, score: scores[key].overall }));
  return (
    <Section title="Test it again and again">
      <p>
        One test can be won by luck. So stop the record at {format.plural(count, "date")}, fit each model afresh to what
        came before, and forecast the next {BACKTEST_MONTHS} months. Study 3’s default model scores{" "}
        {ppm(course.overall.crps)}, and its 95% band holds {format.percent(course.overall.coverage)} of the months.
        Tuned by evidence, it scores {ppm(tuned.overall.crps)}. The Gaussian process scores{" "}
        <strong>{ppm(process.overall.crps)}</strong>, holds {format.percent(process.overall.coverage)}, and beats both
        at {wins === count ? "every date" : `${wins} of the ${count} dates`}.
      </p>
      <Figure title="The error of each five-year forecast" spec={byOrigin}>
        The vertical scale is logarithmic. The seasonal naive forecast repeats the last year of training.
      </Figure>
      <ScoreTable
        caption={`All ${format.plural(count, "backtest")}`}
        rows={[...rows, { name: "Seasonal naive", score: backtest.naive }]}
      />
      <p>
        Evidence picks the best model of a family, and cannot leave the family. Every polynomial ties the end of the
        record to its beginning, and swings away once the data stop.
      </p>
      <Figure title="The Gaussian process in the backtests" spec={forecasts}>
        Each band starts narrow where its training ends, and widens over five years.
      </Figure>
    </Section>
  );
}
