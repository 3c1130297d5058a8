"""One protein with its partners around it."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ppidb.errors import PpidbError
from ppidb.features.proteins.ends import End
from ppidb.frontends.figures import rings
from ppidb.frontends.figures.baits import chords
from ppidb.frontends.network import GREY, PALETTE
from ppidb.prose import counted
from ppidb.store.connection import Connection

IN_A_RING, WIDEST, SPOKE = 60, 3.0, "#5d6977"


def protein_network(
    con: Connection, dataset: str, run: str | None, protein: End, top: int | None = None
) -> Figure:
    query = "FROM show_partners($dataset, $protein, run_name := $run)"
    everything = con.result(query, dataset=dataset, protein=protein.proteins[0], run=run)
    if not (partners := everything.head(top or IN_A_RING)):
        raise PpidbError(f"{protein.title} has no partner, so there is nothing to draw.")
    names = {row["cluster"]: row["cluster_name"] for row in partners if row["cluster"]}
    colours = dict(zip(names, PALETTE, strict=False))
    order = {cluster: i for i, cluster in enumerate(colours)}
    partners = partners.sorted(lambda row: order.get(row["cluster"], len(order)))
    shown = f"the {len(partners):,} best supported of " if len(partners) < len(everything) else ""
    title = f"{protein.title}: {shown}{counted(len(everything), 'partner')} in {dataset}"
    figure, axes, points = rings.wheel(partners["symbol"], protein.title, title)

    between = chords(con, dataset, dict(zip(partners["partner"], points, strict=True)))
    keys = rings.lines(axes, between, "Between partners", **rings.CHORD)
    support, most = np.array(partners["support"]), max(partners["support"])
    spokes = list(np.stack([points * 0, points], axis=1))
    widths = (WIDEST * support / most).clip(0.25)
    axes.add_collection(LineCollection(spokes, colors=SPOKE, linewidths=widths), autolim=False)
    fills = [colours.get(cluster, GREY) for cluster in partners["cluster"]]
    axes.scatter(points[:, 0], points[:, 1], 45, fills, zorder=3)
    keys += [
        Line2D(
            [], [], color=SPOKE, linewidth=WIDEST * share, label=f"Support of {most * share:.2g}"
        )
        for share in (1, 0.25)
    ]
    keys += [rings.dot_key(f"Both in cluster {n}: {names[n]}", c) for n, c in colours.items()]
    if run and GREY in fills:
        keys.append(
            rings.dot_key("Others" if len(names) > len(colours) else "No shared cluster", GREY)
        )
    rings.legend(axes, keys)
    return figure
