import { TaskStatus, useTask } from "../kit/index.ts";
import { useDetails } from "../results/details.ts";
import { Current } from "../results/Result.tsx";
import { forecastOf, tryInThePast } from "./series/analysis.ts";
import { SeriesFindings } from "./series/Findings.tsx";
import { SeriesControls, type SeriesProps } from "./series/SeriesControls.tsx";
import { toChoice, valueColumns } from "./settings.ts";

/** Lets the reader choose a series from a table, and forecasts it. The owner keeps the settings. */
export function SeriesForecast(props: SeriesProps) {
  const { table, settings } = props;
  const choice = toChoice(table, settings);
  const forecast = useTask(choice && ((library) => forecastOf(library, table, choice)), [
    table,
    JSON.stringify(choice),
  ]);
  const trial = useDetails(forecast, (library, result) => tryInThePast(library, table, result));
  // Read here, because `Current` draws its content again only when this component does.
  const tried = trial.value;
  const hasFailed = forecast.error !== undefined && forecast.error.code !== "cancelled";
  return (
    <>
      <SeriesControls {...props} />
      {choice ? (
        <TaskStatus task={hasFailed ? forecast : [forecast, trial]} />
      ) : (
        <p class="answer">
          {valueColumns(table, undefined).length > 0
            ? "Choose the column that says when each reading was taken, and a column of numbers to forecast."
            : "A forecast needs a column of numbers, and this table has none."}
        </p>
      )}
      {choice && <Current task={forecast}>{(result) => <SeriesFindings forecast={result} trial={tried} />}</Current>}
    </>
  );
}
