import assert from "node:assert/strict";
import { test } from "node:test";
import { backtest, forecast, scoreForecast, selectRows } from "credence";
import { bundled, COLUMNS, seriesAt, times } from "./series.mjs";

const air = await bundled("air_passengers");
const AIR = { time: "month", value: "passengers", horizon: 24 };
const passengers = air.columns.find(({ name }) => name === "passengers").values;

// The rivals' scores, on the same origins, are those of statsforecast's AutoARIMA and of statsmodels' ETS.
for (const [name, options, rival] of [
  ["mauna_loa", { time: "month", value: "co2", horizon: 60, origins: times(7, (i) => 360 + 60 * i) }, 0.521],
  ["air_passengers", { ...AIR, origins: times(5, (i) => 72 + 12 * i) }, 18.77],
]) {
  test(`${name}: the forecast beats its best rival, and its band holds`, async (t) => {
    const { model, naive } = await backtest(await bundled(name), options);
    t.diagnostic(JSON.stringify({ model, naive }));
    assert.ok(model.crps < rival && model.crps < naive.crps);
    assert.ok(model.coverage >= 0.88 && model.coverage <= 0.995);
  });
}

test("an origin is exactly the forecast that its past alone gives", async () => {
  const { origins, model } = await backtest(air, { ...AIR, origins: [100, 130] });
  const alone = await forecast(
    selectRows(
      air,
      times(100, (i) => i),
    ),
    AIR,
  );
  for (const curve of ["time", "mean", "sd", "lower", "upper"]) assert.deepEqual(origins[0][curve], alone[curve]);
  assert.deepEqual(origins[0].model, await scoreForecast(alone, passengers.slice(100, 124)));
  assert.deepEqual([origins[1].model.count, model.count], [14, 38]);
  assert.ok(Math.abs(model.crps - (24 * origins[0].model.crps + 14 * origins[1].model.crps) / 38) < 1e-12);
});

test("origins roll back from the end, and keep half the series", async () => {
  const sizes = async (options) => (await backtest(air, { ...AIR, ...options })).origins.map(({ size }) => size);
  assert.deepEqual(await sizes({ horizon: 6, origins: 3 }), [126, 132, 138]);
  assert.deepEqual(await sizes({ origins: 2, horizon: 48 }), [73, 96]);
});

test("the naive forecast repeats the last season, reaching further back over a hole", async () => {
  const holed = selectRows(
    air,
    times(144, (i) => i).filter((row) => row !== 110),
  );
  const { origins, naiveLag } = await backtest(holed, { ...AIR, origins: [119] });
  assert.equal(naiveLag, 12);
  assert.deepEqual(
    [...origins[0].naiveMean],
    times(24, (step) => passengers[step % 12 === 2 ? 98 : 108 + (step % 12)]),
  );
});

test("readings at one time fall on the same side of an origin", async () => {
  const { origins } = await backtest(seriesAt(times(60, (i) => Math.floor(i / 3))), {
    ...COLUMNS,
    horizon: 2,
    origins: [31],
  });
  assert.deepEqual([origins[0].size, [...origins[0].time]], [33, [11, 11, 11, 12, 12, 12]]);
});

test("a backtest that cannot be run says why", async () => {
  await assert.rejects(backtest(air, { ...AIR, horizon: 140 }), { code: "too-short", message: /shorter horizon/ });
  for (const origins of [0, 2.5, 1000, [], [144], "all"]) {
    await assert.rejects(backtest(air, { ...AIR, origins }), { code: "invalid-option", message: /origins/ });
  }
});

test("scoreForecast has the CRPS of a normal, and skips missing values", async () => {
  const all = (value) => Float64Array.of(value, value, value);
  const predicted = { mean: all(1), sd: all(2), lower: all(-1), upper: all(3) };
  const { crps, ...rest } = await scoreForecast(predicted, [1, null, 101]);
  const [centred, far] = [(2 * (Math.SQRT2 - 1)) / Math.sqrt(Math.PI), 100 - 2 / Math.sqrt(Math.PI)];
  assert.ok(Math.abs(crps - (centred + far) / 2) < 1e-12);
  assert.deepEqual(rest, { count: 2, rmse: Math.sqrt(5000), coverage: 0.5 });
  await assert.rejects(scoreForecast(predicted, [1, 2]), { code: "invalid-data" });
});
