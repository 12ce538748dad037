"""The folder of a pair, from start to delete, and the kit that they work from."""
