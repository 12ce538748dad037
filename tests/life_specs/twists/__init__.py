"""One file of specs for each twist. They run only when that twist is asked for."""
