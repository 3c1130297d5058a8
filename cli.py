"""`python cli.py` is `ppidb`."""

from ppidb.frontends.cli import program

if __name__ == "__main__":
    program()
