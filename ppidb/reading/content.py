"""What a column is, by its heading and by its content."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "."}
NUMBER = r"[-+]?((\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)"
HEADING_WORD = (
    r"(prot(ein)?|gene|node|vertex|interactor|partner|bait|prey|source|target|from|to|name|id"
    r"|identifier|symbol|alias(es)?|synonym|y?orf|locus|uniprot(kb)?|accession|entrez|ensembl|entry"
    r"|score|weight|confidence|cluster|complex|module|community|group|member|contaminant"
    r"|official|systematic|standard|majority|common|old|new|term|go|subunit|regulat(or|ed)"
    r"|stable|evidence|pathway|interaction|type|label|condition|treatment|organism)s?"
)
# Also read by DuckDB, so it keeps to what RE2 knows.
HEADING = rf"[\W_]*(({HEADING_WORD}[\W_]*)+[ab12]?|v[12])[\W_]*"

# What a cell may be. It can be several of these.
CONTENTS = {
    name: re.compile(pattern)
    for name, pattern in {
        "number": f"(?i){NUMBER}",
        "whole": r"\d+(\.0)?",
        "flag": r"(?i)\+|true|false|yes|no|[tfyn01]|[01]\.0",
        "go": r"(?i).*\bGO[:_]\d{7}.*",
        "evidence": r"(EXP|I(DA|PI|MP|GI|EP|BA|BD|KR|RD|SS|SO|SA|SM|GC|C|EA)|H(TP|DA|MP|GI|EP)|RCA"
        r"|[TN]AS|ND|ECO[:_]\d{7})(\W.*)?",
        "qualifier": r"(?i)not|(not[| _])?(enables|involved_in|located_in|part_of|contributes_to"
        r"|colocalizes_with|is_active_in|acts_upstream_of\w*)",
        "type": r"(?i)p[pd]|(physical|genetic)( \w+)?|.*\bMI:\d{4}.*",
        "edge": r"\S.* \(.+\) .*\S|\S+_and_\S+",
        "words": r".*[^;,\s] +\S.*",
    }.items()
}
TYPED = {"number", "go", "evidence", "edge"}  # a heading is never one of these


@lru_cache(maxsize=4096)  # every format asks about the same first rows
def column_name(cell: str) -> str:
    return re.sub(r"[\W_]+", "_", cell.lower()).strip("_")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_number(cell: str) -> bool:
    return bool(CONTENTS["number"].fullmatch(cell))


def is_heading(cell: str) -> bool:
    """Whether a cell is made of the words that columns are named with."""
    return len(cell) < 60 and bool(re.fullmatch(HEADING, cell.lower()))


@lru_cache(maxsize=65536)
def contents_of(cell: str) -> frozenset[str]:
    """Those of CONTENTS. What is no number is `text`, and without spaces a `name`."""
    found = {name for name, pattern in CONTENTS.items() if pattern.fullmatch(cell[:300])}
    if "number" not in found:
        found |= {"text"} if found & {"words", "go"} else {"text", "name"}
    return frozenset(found)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's heading, if it has one, and its first values that are not missing."""

    index: int  # from 0
    heading: str
    values: list[str]

    @cached_property
    def key(self) -> str:
        """The heading's letters and digits, without a prefix such as `stringdb::` or `2:`."""
        return column_name(re.sub(r"^.*::|^#?\d+:", "", self.heading)).replace("_", "")

    @cached_property
    def contents(self) -> set[str]:
        """What most values are. One that is not a flag, or one fraction, rules those out."""
        counts = Counter(name for value in self.values for name in contents_of(value))
        found = {name for name, n in counts.items() if 2 * n > len(self.values)}
        if counts["flag"] < len(self.values):
            found.discard("flag")
        if counts["whole"] < counts["number"]:
            found.discard("whole")
        return found or {"text" if self.values else "empty"}

    def holds(self, contents: str) -> bool:
        """Whether it holds any of these, which are joined by spaces."""
        return not self.contents.isdisjoint(contents.split())

    def is_headed(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.key))

    @property
    def variety(self) -> float:
        """The share of its values that are distinct."""
        return len(set(self.values)) / max(len(self.values), 1)

    def __str__(self) -> str:
        return repr(self.heading) if self.heading else f"column {self.index + 1}"
