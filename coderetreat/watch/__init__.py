"""Running a pair's own tests on every save, in any language."""
