"""The network, the clusters and their layouts, as plain values for the report's scripts."""

from collections import defaultdict

from ppidb.features.outputs import Row
from ppidb.frontends.layout import radius_of
from ppidb.frontends.map_layout import WHOLE, ClusterLayout
from ppidb.frontends.map_style import MapStyle
from ppidb.frontends.network import GREY
from ppidb.frontends.report.packing import gaps, shortened
from ppidb.frontends.results import Results


def _layout(inner: ClusterLayout) -> Row:
    places = {name: getattr(inner, name).round(2).tolist() for name in ("centres", "points")}
    return places | {
        "radius": round(inner.radius, 2),
        "parts": inner.parts,
        "links": inner.links.tolist(),
        "proteins": inner.proteins.tolist(),
    }


def _disc(style: MapStyle, number: int) -> Row:
    radius = float(radius_of(len(style.layout.members[number])))
    return {"radius": round(radius, 3), "layout": _layout(style.layout.of(number))}


def _clusters(results: Results, style: MapStyle) -> list[Row]:
    matches = results.rows(
        """SELECT cluster, status, complex_name, shared, complex_size, full_size, term_name
           FROM cluster_complex WHERE run = $run AND complexes = $complexes"""
    )
    match, held = {row.pop("cluster"): row for row in matches}, defaultdict(list)
    for row in results.rows(
        """SELECT cluster, condition, stability, share_intact FROM cluster_stability
           WHERE run = $run ORDER BY condition"""
    ):
        held[row.pop("cluster")].append(row)
    return [
        shortened(row | {"complex": match.get(n), "score": style.scores.get(n), "holds": held[n]})
        | {"module": shortened(style.modules.get(n)), "members": style.layout.members[n].tolist()}
        | _disc(style, n)
        for n, row in style.clusters.items()
    ]


def gather(results: Results, style: MapStyle) -> Row:
    layout, colouring = style.layout, style.colouring
    a, b = layout.adjacency.tocoo().coords
    return {
        "grey": GREY,
        "names": layout.names.tolist(),
        "symbols": layout.symbols,
        "edges": gaps(len(layout.names), a[a <= b], b[a <= b]),
        "layout": _layout(layout.of(WHOLE)),
        "clusters": _clusters(results, style),
        "regions": [row | _disc(style, n) for n, row in style.regions.items()],
        "regionOf": layout.region.tolist(),
        "ranked": style.ranked,
        "highlighted": style.nodes(style.highlighted),
        "measure": colouring and shortened(vars(colouring) | {"values": colouring.values.tolist()}),
    }
