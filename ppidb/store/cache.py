"""The user's cache folder, for what is the same in many databases and slow to make.

Nothing depends on it. If a file cannot be read whole, or cannot be written, the work is done again.
"""

import gzip
import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.store import files
from ppidb.version import VERSION

NO_FOLDER = (OSError, PpidbError, RuntimeError)  # it is read-only, or the user has no home
MOST_KEPT = 8  # of each kind: the latest to be made


def name_for(kind: str, *parts: str) -> str:
    """A name that changes with the release, and with all else that goes into the content."""
    digest = hashlib.sha256("\0".join(parts).encode()).hexdigest()
    return f"{kind}-{VERSION}-{digest[:32]}.gz"


def folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("ppidb", appauthor=False).expanduser()


def read(name: str) -> bytes:
    """Empty, unless it is there and gzip's checksum finds it whole."""
    try:
        return gzip.decompress((folder() / name).read_bytes())
    except (*NO_FOLDER, EOFError, zlib.error):
        return b""


def write(name: str, content: bytes, compression: int) -> None:
    with suppress(*NO_FOLDER):
        folder().mkdir(parents=True, exist_ok=True)
        with files.scratch_in(folder()) as scratch:
            (scratch / name).write_bytes(gzip.compress(content, compression))
            (scratch / name).replace(folder() / name)
        kept = folder().glob(f"{name.partition('-')[0]}-*.gz")
        for old in sorted(kept, key=lambda file: file.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
