"""The command line. A command parses, calls one public function and prints."""

import atexit
import errno
import gc
import os
import sys

from ppidb import allotment
from ppidb.errors import PpidbError


class _WithoutPandas:
    """No command needs it, but DuckDB and Arrow would import it to ask whether a value is its own.

    That takes as long as a whole small command. Both do without it if it seems not to be there.
    """

    def find_spec(self, name: str, *where: object, **target: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("ppidb's command line runs without pandas.", name=name)


def _is_broken_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def main() -> None:
    """Run a command. An expected failure prints its cause and remedy, without a traceback."""
    # Importing makes many lasting objects, which the collector would go through many times.
    gc.set_threshold(200_000)
    sys.meta_path.insert(0, _WithoutPandas())
    os.environ.setdefault("OMP_NUM_THREADS", str(allotment.cores()))  # for BLAS and Arrow
    from ppidb.frontends.cli.commands import app
    from ppidb.frontends.cli.printing import complain, reporting

    try:
        with reporting():
            # On Windows, Click would fill in any $name or %name% in a query, and glob g[1].tsv.
            app(prog_name="ppidb", windows_expand_args=False)
    except PpidbError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        if _is_broken_pipe(error):  # the reader, such as head, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return
        complain(f"{error.filename or 'The system reports'}: {error.strerror or error}.")
        sys.exit(1)


def program() -> None:
    """`main`, as all that a process does.

    Every file is closed by its end. To free each object then would take a twentieth of the time.
    """
    has_succeeded = False

    @atexit.register  # first, so that it runs after those of the libraries
    def leave() -> None:
        if has_succeeded:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)

    try:
        main()
    except SystemExit as end:
        has_succeeded = not end.code
        raise
