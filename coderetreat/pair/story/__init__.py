"""The story of a session: each run of the tests, and the source files as they were."""
