"""The report's Plotly figures, as the plain dictionaries that plotly.js takes."""

from html import escape
from itertools import cycle
from typing import Any

import numpy as np

from ppidb.algorithms.prediction.registry import BASELINES, PREDICTORS
from ppidb.frontends.network import PALETTE
from ppidb.store.connection import Connection

Figure = dict[str, Any]

MOST_POINTS = 250  # of a curve
GREYS = ("#7d8896", "#b4bcc6")  # of the baselines
METHOD_COLORS = dict(zip((m for m in PREDICTORS if m not in BASELINES), cycle(PALETTE))) | dict(
    zip(BASELINES, cycle(GREYS))
)
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
SIZE_RANGES = {
    "singletons": "1",
    "size_2_5": "2–5",
    "size_6_20": "6–20",
    "size_21_50": "21–50",
    "size_51_200": "51–200",
    "size_over_200": "> 200",
}
CRITERIA = {
    "modularity": "Modularity",
    "size_distance": "Distance from the sizes of complexes (lower is better)",
    "terms_per_protein": "Significant terms per protein",
    "mean_size": "Mean cluster size (aim: 5 to 20)",
    "largest_share": "Share in the largest cluster (aim: under 0.2)",
    "singleton_share": "Share of proteins alone (aim: under 0.1)",
}
HELD_OUT = "run = $run AND test = 'folds' AND split = 'all'"


def _text(name: str) -> str:
    """A user's text for a label. Plotly reads tags in labels, and %{…} in hover text."""
    return escape(name, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def _figure(traces: list[Figure], x: Figure, y: Figure, **layout: Any) -> Figure:
    def axis(given: Figure) -> Figure:
        plain = {"gridcolor": "#edf0f4", "zeroline": False, "automargin": True}
        return plain | given | {"title": {"text": given["title"], "standoff": 8}}

    return {
        "data": traces,
        "layout": {
            "xaxis": axis(x),
            "yaxis": axis(y),
            "margin": {"l": 52, "r": 12, "t": 10, "b": 44},
            "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#39434f"},
            "legend": {"orientation": "h", "y": -0.2, "yanchor": "top", "font": {"size": 11}},
            "hoverlabel": {"namelength": -1},
            "showlegend": len(traces) > 1,
        }
        | layout,
    }


def _trace(name: str, x: Any, y: Any, **style: Any) -> Figure:
    x, y = ([float(f"{value:.6g}") for value in values] for values in (x, y))
    return {"type": "scatter", "mode": "lines", "name": _text(name), "x": x, "y": y} | style


def thinned(x: Any, y: Any) -> Any:
    """Positions of points at even steps along a curve, with both of its ends."""
    if len(x) <= MOST_POINTS:
        return np.arange(len(x))
    steps = sum(np.abs(np.diff(v, prepend=v[0])) / (np.ptp(v) or 1) for v in (x, y))
    along = np.cumsum(steps)
    found = np.searchsorted(along, np.linspace(0, along[-1], MOST_POINTS)).clip(max=len(x) - 1)
    return np.unique(np.concatenate([found, (found - 1).clip(0), [len(x) - 1]]))


def _degrees(con: Connection, runs: list[str]) -> Figure:
    datasets = [con.value("SELECT dataset FROM run WHERE run = $run", run=run) for run in runs]
    traces = []
    for i, dataset in enumerate(dict.fromkeys(datasets)):
        found = con.arrays(
            "FROM degree_distribution WHERE dataset = $dataset AND degree > 0 ORDER BY degree",
            dataset=dataset,
        )
        marker = {"color": PALETTE[i % len(PALETTE)], "size": 6, "opacity": 0.8}
        traces.append(
            _trace(dataset, found["degree"], found["n_proteins"], mode="markers", marker=marker)
        )
    log = {"type": "log", "dtick": "D2", "minorloglabels": "complete"}
    return _figure(traces, {"title": "Partners"} | log, {"title": "Proteins"} | log)


def _sizes(con: Connection, runs: list[str]) -> Figure:
    traces = []
    for i, run in enumerate(runs):
        (row,) = con.dicts("FROM run_size WHERE run = $run", run=run)
        traces.append(
            {
                "type": "bar",
                "name": _text(run),
                "x": list(SIZE_RANGES.values()),
                "y": [row[column] for column in SIZE_RANGES],
                "texttemplate": "%{y:,}",
                "textposition": "outside",
                "cliponaxis": False,
                "marker": {"color": PALETTE[i % len(PALETTE)]},
            }
        )
    return _figure(
        traces, {"title": "Proteins in the cluster", "type": "category"}, {"title": "Clusters"}
    )


def _accuracy(con: Connection, runs: list[str]) -> dict[str, Figure]:
    roc, precision, calibration = [], [], []
    seen = set()
    for i, run in enumerate(runs):
        designs = con.rows(
            """SELECT dataset, folds, design.seed, in_turn
               FROM evaluation_design design JOIN run USING (run) WHERE run = $run""",
            run=run,
        )
        for method in con.column(
            f"SELECT method FROM evaluation_stratum WHERE {HELD_OUT} ORDER BY method", run=run
        ):
            # Runs on the same folds share the curve of a method that sees no clusters.
            key = (method, run) if PREDICTORS[method].uses_clusters else (method, *designs)
            if key in seen:
                continue
            seen.add(key)
            name = method + " (baseline)" * (method in BASELINES)
            name += f" · {run}" * (len(runs) > 1 and (i > 0 or key == (method, run)))
            color = METHOD_COLORS[method]
            line = {"color": color, "dash": DASHES[i % len(DASHES)], "width": 2}
            own = f"WHERE {HELD_OUT} AND method = $method"
            curve = con.arrays(
                f"""SELECT precision, recall, coalesce(false_positive_rate, 0) AS rate
                    FROM score_curve {own} ORDER BY score DESC""",
                run=run,
                method=method,
            )
            x, y = (np.concatenate([[0], curve[column], [1]]) for column in ("rate", "recall"))
            roc.append(_trace(name, x[kept := thinned(x, y)], y[kept], line=line))
            x, y = curve["recall"], curve["precision"]
            precision.append(_trace(name, x[kept := thinned(x, y)], y[kept], line=line))
            bins = con.arrays(f"FROM calibration {own} ORDER BY score_from", run=run, method=method)
            calibration.append(
                _trace(name, bins["mean_score"], bins["share_right"], line=line)
                | {"mode": "lines+markers", "customdata": bins["n"].tolist()}
                | {"hovertemplate": "score %{x:.2f}: %{y:.0%} of %{customdata:,} right"}
            )
    if not roc:
        return {}
    faint = {"color": "#ccd3db", "width": 1, "dash": "dot"}
    diagonal = [{"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "line": faint}]

    def unit(traces: list[Figure], x: str, y: str, **layout: Any) -> Figure:
        span = {"range": [-0.01, 1.02]}
        return _figure(traces, {"title": x} | span, {"title": y} | span, showlegend=True, **layout)

    return {
        "precision": unit(precision, "Recall", "Precision"),
        "roc": unit(roc, "False positive rate", "Sensitivity", shapes=diagonal),
        "calibration": unit(
            calibration, "Score", "Share that hidden proteins had", shapes=diagonal
        ),
    }


def _cuts(con: Connection, runs: list[str]) -> dict[str, Figure]:
    figures = {}
    for column in CRITERIA:
        traces, marks = [], []
        for i, run in enumerate(runs):
            found = con.arrays(
                f"""SELECT n_removed AS x, {column} AS y FROM cut_criteria
                    WHERE run = $run AND y IS NOT NULL ORDER BY x""",
                run=run,
            )
            if not len(found["x"]):
                continue
            line = {"color": PALETTE[i % len(PALETTE)]}
            kept = thinned(found["x"], found["y"])
            mode = "lines+markers" if len(kept) < 30 else "lines"
            traces.append(_trace(run, found["x"][kept], found["y"][kept], line=line, mode=mode))
            cut = con.value("SELECT n_removed FROM run WHERE run = $run", run=run)
            upright = {"type": "line", "x0": cut, "x1": cut, "yref": "paper", "y0": 0, "y1": 1}
            marks.append(upright | {"line": line | {"dash": "dash", "width": 1}})
        if traces:
            y = {"title": "", "type": "log" if column == "mean_size" else "linear"}
            y["rangemode"] = "normal" if column == "modularity" else "nonnegative"
            figures[column] = _figure(
                traces, {"title": "Edges removed"}, y, shapes=marks, showlegend=len(runs) > 1
            )
    return figures


def figures(con: Connection, runs: list[str]) -> dict[str, Figure]:
    """Each figure that has something to show, by the name of its place on the page."""
    overview = {"degrees": _degrees(con, runs), "sizes": _sizes(con, runs)}
    return overview | _accuracy(con, runs) | _cuts(con, runs)
