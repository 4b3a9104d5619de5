"""Runs regression.stan on one model. The design matrix is formulaic's, so it owes nothing to Credence's."""

import json
import math
import re
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas
from formulaic import model_matrix
from formulaic.transforms import C

FAMILIES = ["gaussian", "bernoulli", "binomial", "poisson", "negbinomial"]
CHAINS = 4
FUNCTIONS = {"factor": C, "offset": lambda x: x, "cbind": lambda *columns: np.column_stack(columns)}


def evaluate(terms, frame):
    """The columns of these terms, without the intercept's."""
    return np.asarray(model_matrix(" + ".join(["1", *terms]), frame, context=FUNCTIONS), float)[:, 1:]


def stan_data(model, frame):
    family, response = model["family"], model["response"]
    x = evaluate(model["terms"], frame)
    x = np.linalg.qr(x - x.mean(axis=0))[0] * math.sqrt(len(x) - 1)
    exposure = evaluate(model["offsets"], frame).sum(axis=1)
    data = {"family": FAMILIES.index(family) + 1, "rows": len(x), "columns": x.shape[1], "x": x, "centre": 0}
    data |= {"measured": [], "counted": [], "trials": [], "exposure": []}
    if family == "bernoulli":
        y = frame[response["columns"][0]].astype(str) == response["event"]
        return data | {"counted": y.to_numpy(int)}
    y = evaluate([response["name"]], frame)
    if family == "gaussian":
        return data | {"measured": (y[:, 0] - y.mean()) / y.std(ddof=1), "units": [y.mean(), y.std(ddof=1)]}
    data["counted"] = y[:, 0].astype(int)
    if family == "binomial":
        return data | {"trials": y.sum(axis=1).astype(int)}
    return data | {"exposure": exposure, "centre": math.log((y.sum() + 0.5) / np.exp(exposure).sum())}


def first_row_mean(data, draws):
    """The expected response of the first row, by which the benchmark checks that both sides fit the same model."""
    eta = draws["intercept"] + draws.filter(like="slopes").to_numpy() @ data["x"][0]
    if "units" in data:
        return data["units"][0] + data["units"][1] * eta.mean()
    return (np.exp(eta + data["exposure"][0]) if len(data["exposure"]) else 1 / (1 + np.exp(-eta))).mean()


def sample(program, summariser, folder, metric, cpu_time):
    """Stan's own clock is used, which leaves out starting the program and reading the data."""
    outputs = [folder / f"chain{chain}.csv" for chain in range(CHAINS)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    for chain, output in enumerate(outputs):
        method = ["sample", "num_warmup=1000", "num_samples=1000", "algorithm=hmc", f"metric={metric}"]
        files = ["data", f"file={folder / 'data.json'}", "output", f"file={output}", "refresh=0"]
        command = [program, f"id={chain + 1}", *method, "random", "seed=1", *files]
        subprocess.run(command, check=True, capture_output=True)
    seconds = sum(float(re.search(r"([\d.]+) seconds \(Total\)", output.read_text())[1]) for output in outputs)
    if cpu_time:
        seconds = min(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before)

    report = folder / "summary.csv"
    report.unlink(missing_ok=True)
    subprocess.run([summariser, "--sig_figs=6", f"--csv_filename={report}", *outputs], check=True, capture_output=True)
    summary = pandas.read_csv(report, comment="#", index_col=0)
    ess = min(summary["ESS_bulk"][~summary.index.str.endswith("__")].min(), 1000 * CHAINS)
    draws = pandas.concat(pandas.read_csv(output, comment="#") for output in outputs)
    return {"metric": metric, "seconds": seconds, "ess": float(ess)}, draws


def main(model, file, program, summariser, cpuTime):
    folder = Path(file).parent
    data = stan_data(model, pandas.read_csv(file, keep_default_na=False))
    (folder / "data.json").write_text(json.dumps(data, default=lambda array: array.tolist()))
    runs = [sample(program, summariser, folder, metric, cpuTime) for metric in ["diag_e", "dense_e"]]
    best, draws = max(runs, key=lambda run: run[0]["ess"] / run[0]["seconds"])
    return best | {"answer": float(first_row_mean(data, draws))}


json.dump(main(**json.load(sys.stdin)), sys.stdout)
