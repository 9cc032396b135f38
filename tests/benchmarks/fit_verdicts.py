"""Fits engine/claims/weighing/weights.toml on tuning claims, and prints cross-validated figures.

The signs in the wording need no model, so they are fitted on every claim. That fit is then the
starting point for all the weights together, on the claims that the model has read.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.claims.evidence import ClaimWiki
from wikitrail.engine.claims.verdict import VERDICTS
from wikitrail.engine.claims.weighing.calibration import calibration_of
from wikitrail.engine.claims.weighing.claim import Claim
from wikitrail.engine.claims.weighing.impression import Impression, first_impression
from wikitrail.engine.claims.weighing.known import known_of
from wikitrail.engine.claims.weighing.odds import Odds, guarded, signs_of
from wikitrail.engine.claims.weighing.wording import wording_of
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.models.shelf import find_model
from wikitrail.engine.prompts import load_prompts
from wikitrail.index.shelf.libraries import open_library
from wikitrail.index.system.jobs import finish

WEIGHTS = Path(__file__).parents[2] / "engine" / "claims" / "weighing" / "weights.toml"
HEADER = """# What each sign adds to the log-odds of SUPPORTS, REFUTES and NOT ENOUGH INFO.
# Written by tests/benchmarks/fit_verdicts.py.

"""
UNREAD = Impression(0, 0, 0, 0, 0)
FOLDS = 10
WORDING_PULL, PULL = 1.0, 8.0
# Where the wording is all there is, it counts for more than it does beside the model.
WORDING_KEPT = 0.75


def softmax(scores):
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fit(signs, labels, start, pull):
    """Multinomial logistic regression by Newton's method, pulled towards `start`."""
    weights, size = start.copy(), start.size
    for _ in range(15):
        odds = softmax(signs @ weights)
        slope = signs.T @ (odds - np.eye(3)[labels]) + pull * (weights - start)
        spread = odds[:, :, None] * (np.eye(3) - odds[:, None, :])
        curve = np.einsum("ni,nj,nab->iajb", signs, signs, spread, optimize=True).reshape(size, -1)
        weights -= np.linalg.solve(curve + pull * np.eye(size), slope.ravel()).reshape(-1, 3)
    return weights


def fit_both(signs, labels, is_read, from_model):
    nothing = np.zeros((signs.shape[1], 3))
    wording = fit(signs * ~from_model, labels, nothing, WORDING_PULL)
    return fit(signs[is_read], labels[is_read], WORDING_KEPT * wording, PULL)


def gather(cases, library, model, count, kept):
    """`kept` holds the model's impressions, so that a run goes on where it stopped."""
    prompts, trail = load_prompts("en", "claims"), Trail(model)
    script = prompts.scripts["react"]
    calibration = finish(calibration_of(script, known_of("en").with_passages, trail))
    read = json.loads(kept.read_text()) if kept.exists() else {}
    for place, case in enumerate(cases):
        claim = Claim(library, case["claim"])
        shown = ClaimWiki(library, prompts, claim).act(Action("Search", claim.text))
        wording, key = wording_of(claim, shown.evidence), f"{shown.text}\n{claim.text}"
        if place < count and key not in read:
            read[key] = finish(first_impression(claim.text, shown.text, script, trail))
            kept.write_text(json.dumps(read))
        evidence = calibration.evidence(read[key]) if place < count else UNREAD
        if wording.is_on_subject:
            yield signs_of(evidence, wording), VERDICTS.index(case["label"]), place < count, wording


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("claims", type=Path)
    parser.add_argument("--library", required=True)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--read", type=int, default=300, help="how many claims the model reads")
    parser.add_argument("--keep", type=Path, required=True, help="a file for its impressions")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.claims.read_text().splitlines()]
    model = LlamaModel(find_model(options.model).path)
    rows = list(gather(cases, open_library(options.library), model, options.read, options.keep))
    model.close()
    write_weights(rows)


def write_weights(rows):
    named, labels, is_read, wordings = zip(*rows, strict=True)
    names, labels, is_read = list(named[0]), np.array(labels), np.array(is_read)
    signs = np.array([list(each.values()) for each in named])
    from_model = np.array([name in Impression._fields for name in names])
    scores = np.zeros((len(rows), 3))
    for fold in range(FOLDS):
        rest = np.arange(len(rows)) % FOLDS != fold
        scores[~rest] = signs[~rest] @ fit_both(
            signs[rest], labels[rest], is_read[rest], from_model
        )
    odds = [guarded(Odds.of(scores[row]), wordings[row]) for row in np.flatnonzero(is_read)]
    due, given = labels[is_read], np.array([each.best for each in odds])
    surest = np.argsort([-each.confidence for each in odds])[: len(due) // 3]
    print(f"{len(due)} claims, cross-validated: accuracy {(given == due).mean():.3f}")
    print(f"surest third {(given == due)[surest].mean():.3f}")
    print(f"false called SUPPORTS {(given[due == 1] == 0).mean():.3f}")
    weights = fit_both(signs, labels, is_read, from_model).round(3).tolist()
    lines = (f"{name} = {row}\n" for name, row in zip(names, weights, strict=True))
    WEIGHTS.write_text(HEADER + "".join(lines))


if __name__ == "__main__":
    main()
