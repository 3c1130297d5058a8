from ppidb.frontends.cli import program

program()
