"""`python cli.py` is `ppidb`."""

from ppidb.cli import main

if __name__ == "__main__":
    main()
