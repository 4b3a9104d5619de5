"""The peers' forecasts. Each case gets a mean, an sd and a 95% band for every step, and the processor time they took."""

import json
import logging
import os
import sys
import time
import warnings
from functools import partial

import numpy as np
import pandas
from prophet import Prophet
from statsforecast.models import AutoARIMA, AutoETS

Z = 1.959964


def automatic(model, case):
    found = model(season_length=case["season"]).forecast(np.array(case["value"]), case["horizon"], level=[95])
    return found["mean"], found["lo-95"], found["hi-95"]


def prophet(mode, case):
    rows = pandas.DataFrame({"ds": pandas.to_datetime(case["time"], unit="ms"), **case["predictors"]})
    model = Prophet(interval_width=0.95, seasonality_mode=mode)
    for name in case["predictors"]:
        model.add_regressor(name)
    count = len(case["value"])
    found = model.fit(rows[:count].assign(y=case["value"])).predict(rows[count:])
    return found["yhat"], found["yhat_lower"], found["yhat_upper"]


TOOLS = {
    "AutoETS": partial(automatic, AutoETS),
    "AutoARIMA": partial(automatic, AutoARIMA),
    "Prophet": partial(prophet, "additive"),
    "Prophet, multiplicative": partial(prophet, "multiplicative"),
}


def clock():
    """Prophet runs Stan as a program of its own."""
    return time.process_time() + os.times().children_user + os.times().children_system


def run(tool, case):
    start = clock()
    mean, lower, upper = (np.array(curve) for curve in TOOLS[tool](case))
    curves = {"mean": mean, "median": mean, "sd": (upper - lower) / (2 * Z), "lower": lower, "upper": upper}
    return {"seconds": clock() - start, **{name: curve.tolist() for name, curve in curves.items()}}


def main(tool, cases):
    # The first call loads and compiles code, so it is not counted.
    run(tool, cases[0])
    return [run(tool, case) for case in cases]


warnings.simplefilter("ignore")
logging.disable(logging.CRITICAL)
np.random.seed(1)
json.dump(main(**json.load(sys.stdin)), sys.stdout)
