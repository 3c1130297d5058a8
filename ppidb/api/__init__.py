"""The public functions, one for each command. `ppidb` exports them all."""
