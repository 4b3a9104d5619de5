import { useState } from "preact/hooks";
import { Controls, Fold, library, Select, TaskStatus, Toggle, useTask } from "../../kit/index.ts";
import { TextInput } from "../../kit/inputs.tsx";
import { changeOf, type SeriesProps } from "./SeriesControls.tsx";

interface HolidayProps {
  place: string | undefined;
  onChange(place: string | undefined): void;
}

/** The list of countries comes with the holidays' library, which is large, so it waits until it is wanted. */
function Holidays({ place, onChange }: HolidayProps) {
  const [isWanted, setWanted] = useState(false);
  const isOn = isWanted || place !== undefined;
  const country = place?.split("-")[0];
  const places = useTask(
    isOn
      ? async (library) => ({
          countries: await library.holidayPlaces(),
          regions: country ? await library.holidayPlaces(country) : [],
        })
      : undefined,
    [country],
  );
  const { countries = [], regions = [] } = (isOn && places.value) || {};
  const options = (list: typeof countries) =>
    list.map(({ code, name }) => ({ value: code as string | undefined, label: name }));
  const toggle = (on: boolean) => {
    setWanted(on);
    if (!on) onChange(undefined);
  };
  return (
    <>
      <Toggle label="Public holidays" value={isOn} onChange={toggle} />
      {countries.length > 0 && (
        <Select
          label="Country"
          options={[{ value: undefined, label: "Choose a country" }, ...options(countries)]}
          value={country}
          onChange={onChange}
        />
      )}
      {regions.length > 0 && (
        <Select
          label="Region"
          options={[{ value: country, label: "The whole country" }, ...options(regions)]}
          value={place}
          onChange={onChange}
        />
      )}
      {isOn && !places.value && <TaskStatus task={places} />}
    </>
  );
}

export function PredictorControls(props: SeriesProps) {
  const { table, settings } = props;
  const { current, change } = changeOf(props);
  const { time, value, by, predictors, holidays } = current;
  const { events = [] } = settings;
  const others = table.columns.filter(({ name, type }) => ![time, value, by].includes(name) && type !== "date");
  const add = async (name: string | undefined) => {
    if (name !== undefined)
      change({ predictors: [predictors, await library.quoteName(name)].filter(Boolean).join(" + ") });
  };
  const setEvent = (at: number, part: object) => change({ events: events.with(at, { ...events[at], ...part }) });
  const source =
    by === undefined ? "" : " Their future values come from later rows of the table, with the value left blank.";
  return (
    <Fold summary="Predictors, holidays and events" open={Boolean(predictors || holidays || events.length > 0)}>
      <Controls label="Predictors">
        <Select
          key={predictors}
          label="Add a predictor"
          options={[
            { value: undefined, label: "Choose a column" },
            ...others.map(({ name }) => ({ value: name, label: name })),
          ]}
          value={undefined}
          onChange={add}
        />
        <TextInput
          label="Predictors"
          code
          hint={`As in a formula, such as promo + log(price).${source}`}
          value={predictors ?? ""}
          onChange={(next) => change({ predictors: next })}
        />
      </Controls>
      <Controls label="Holidays and events">
        <Holidays place={holidays} onChange={(next) => change({ holidays: next })} />
        <button
          type="button"
          onClick={() => change({ events: [...events, { name: `Event ${events.length + 1}`, dates: "" }] })}
        >
          Add an event
        </button>
      </Controls>
      {events.map(({ name, dates }, at) => (
        <Controls key={at} label={`Event ${at + 1}`}>
          <TextInput label="Name" code value={name} onChange={(next) => setEvent(at, { name: next })} />
          <TextInput
            label="Dates"
            code
            hint="Past and future, such as 2023-11-24, 2024-11-29."
            value={dates}
            onChange={(next) => setEvent(at, { dates: next })}
          />
          <button type="button" onClick={() => change({ events: events.toSpliced(at, 1) })}>
            Remove this event
          </button>
        </Controls>
      ))}
    </Fold>
  );
}
