"""The default prior's geometry, worked out from its definition in docs/methods.md and formulaic's design matrix."""

import math
import re

import numpy as np
from formulaic import Formula, model_matrix
from formulaic.transforms import C

FUNCTIONS = {"factor": C, "offset": lambda x: x, "cbind": lambda *columns: np.column_stack(columns)}


def evaluate(terms, frame):
    """The columns of these terms, without the intercept's."""
    return model_matrix(" + ".join(["1", *terms]), frame, context=FUNCTIONS).iloc[:, 1:].astype(float)


def blocks_of(factors, frame):
    """The factors that read the same data column, with the columns that they read."""
    blocks = []
    for factor in factors:
        read, members = set(Formula(factor).required_variables) & set(frame), [factor]
        for other in [block for block in blocks if block[0] & read]:
            blocks.remove(other)
            read, members = read | other[0], members + other[1]
        blocks.append((read, members))
    return [members for _, members in blocks]


def balanced_moments(terms, names, frame, row_weights):
    """The means and covariance of the named design columns, were the blocks independent and the levels equally common."""
    parts = [set(name.replace("[T.", "[").split(":")) for name in names]
    moments = np.ones((len(names) + 1, len(names) + 1))
    for block in blocks_of(dict.fromkeys(":".join(terms).split(":")), frame):
        own = model_matrix(" + ".join(["0", *block]), frame, context=FUNCTIONS, ensure_full_rank=False).astype(float)
        own.columns = [name.replace("[T.", "[") for name in own]
        _, combination, counts = np.unique(own, axis=0, return_inverse=True, return_counts=True)
        is_discrete = len(counts) == 2 or own.isin([0, 1]).all(axis=None)
        weights = 1 / counts[combination] if is_discrete else row_weights
        factors = np.column_stack([own[list(part & set(own))].prod(axis=1) for part in [set(), *parts]])
        moments *= (factors.T * weights) @ factors / weights.sum()
    means = moments[0, 1:]
    return means, moments[1:, 1:] - np.outer(means, means)


class Predictor:
    """A design, centred and rotated so that neither the data nor the default prior correlate the slopes."""

    def __init__(self, terms, frame, row_weights):
        design = evaluate(terms, frame)
        self.names = [re.sub(r"\[(?:T\.)?(.*?)\]", r"\1", name) for name in design]
        self.means = design.to_numpy().mean(axis=0)
        centred = design.to_numpy() - self.means
        means, covariance = balanced_moments(terms, list(design), frame, row_weights) if terms else ([], np.eye(0))
        whitening = np.linalg.inv(np.linalg.cholesky(centred.T @ centred / len(frame)).T)
        variances, rotation = np.linalg.eigh(whitening.T @ covariance @ whitening)
        self.rotation = whitening @ rotation
        self.x = centred @ self.rotation
        self.balance = (means - self.means) @ self.rotation
        self.sd = min(1, 3 / math.sqrt(max(len(variances), 1))) / np.sqrt(variances)

    def coefficients(self, intercept, slopes, prefix=""):
        """Draws on the formula's own columns, by Credence's names."""
        slopes = slopes @ self.rotation.T
        found = {"(Intercept)": intercept - slopes @ self.means, **dict(zip(self.names, slopes.T))}
        return {prefix + name: draws for name, draws in found.items()}
