"""One definition a session, and the coderetreat.toml of a pair."""
