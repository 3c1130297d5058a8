from ppidb.cli import main

main()
