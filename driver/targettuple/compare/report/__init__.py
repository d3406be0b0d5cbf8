"""The report of `check`: for people, for CI, or as a config."""
