from ppidb.frontends.cli import main

main()
