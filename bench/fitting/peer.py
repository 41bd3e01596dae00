"""Times penaltyblog's Dixon-Coles model. Reads a job as JSON on stdin, and answers on stdout."""

import json
import statistics
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from penaltyblog.models import DixonColesGoalModel

COLUMNS = ["Date", "HomeTeam", "AwayTeam", "FTHG", "FTAG"]


def fit_once(job: dict) -> dict:
    """The median time of a fit, its likelihood, and its forecast for every pair of clubs."""
    matches = pd.DataFrame(job["matches"])
    columns = [matches[name] for name in ("home_goals", "away_goals", "home", "away", "weight")]
    seconds = []
    for _ in range(job["repeats"]):
        arrays = [column.to_numpy(copy=True) for column in columns]
        started = time.perf_counter()
        model = DixonColesGoalModel(*arrays)
        model.fit()
        seconds.append(time.perf_counter() - started)
    clubs = sorted(set(matches.home))
    return {
        "version": version("penaltyblog"),
        "seconds": statistics.median(seconds),
        "log_likelihood": model.loglikelihood,
        "forecasts": [
            [home, away, model.predict(home, away).home_draw_away]
            for home in clubs
            for away in clubs
            if home != away
        ],
    }


def read_division(folder: str, division: str) -> pd.DataFrame:
    seasons = [
        pd.read_csv(path, usecols=COLUMNS, encoding="latin-1").assign(season=path.parent.name)
        for path in sorted(Path(folder).glob(f"*/{division}.csv"))
    ]
    matches = pd.concat(seasons).dropna().astype({"FTHG": int, "FTAG": int})
    return matches.assign(Date=pd.to_datetime(matches.Date, dayfirst=True, format="mixed"))


def score_day(past: pd.DataFrame, today: pd.DataFrame, weights: np.ndarray) -> list[float]:
    """The RPS of each of a day's matches. An unseen club's match gets outcome frequencies."""
    arrays = [past[name].to_numpy(copy=True) for name in ("FTHG", "FTAG", "HomeTeam", "AwayTeam")]
    model = DixonColesGoalModel(*arrays, weights)
    model.fit()
    scores = []
    for match in today.itertuples():
        try:
            home, _, away = model.predict(match.HomeTeam, match.AwayTeam).home_draw_away
        except ValueError:
            home, away = (past.FTHG > past.FTAG).mean(), (past.FTHG < past.FTAG).mean()
        home_won, away_won = match.FTHG > match.FTAG, match.FTHG < match.FTAG
        scores.append(((home - home_won) ** 2 + (away - away_won) ** 2) / 2)
    return scores


def walk_forward(job: dict) -> dict:
    """One fit for each league and match day, on the four years before it."""
    started = time.perf_counter()
    scores, fits = [], 0
    for division in job["divisions"]:
        matches = read_division(job["folder"], division)
        for day, today in matches[matches.season.isin(job["seasons"])].groupby("Date"):
            age = (day - matches.Date).dt.days.to_numpy()
            recent = (age > 0) & (age <= 4 * 365)
            scores += score_day(matches[recent], today, np.exp(-job["decay"] * age[recent]))
            fits += 1
    return {
        "seconds": time.perf_counter() - started,
        "fits": fits,
        "count": len(scores),
        "rps": statistics.fmean(scores),
    }


if __name__ == "__main__":
    request = json.load(sys.stdin)
    task = {"fit": fit_once, "walk": walk_forward}[request["task"]]
    json.dump(task(request), sys.stdout)
