"""`python cli.py` is `ppidb`."""

from ppidb.frontends.cli import main

if __name__ == "__main__":
    main()
