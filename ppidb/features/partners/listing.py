"""What `predict --partners` gives."""

from collections.abc import Sequence

from ppidb.algorithms.workers import Workers
from ppidb.features.datasets.records import notice_transferred, require_network
from ppidb.features.partners.methods import ONLY_RANKS, verdict
from ppidb.features.partners.outputs import OUTPUTS
from ppidb.features.partners.step import Candidates
from ppidb.progress import notice
from ppidb.store.database import Store
from ppidb.store.rows import Rows


def candidates(
    db: Store, dataset: str, run: str | None, proteins: Sequence[str] | None, workers: Workers
) -> Rows:
    with db.reading() as con:
        require_network(con, dataset)
    db.ensure(Candidates(dataset), workers)
    with db.reading() as con:
        query = OUTPUTS.queries("predict")["partners"]
        found = con.result(query, dataset=dataset, run=run, chosen=proteins)
        notice_transferred(con, dataset)
        notice(f"{verdict(con, dataset)} {ONLY_RANKS * bool(found)}".strip())
    return found
