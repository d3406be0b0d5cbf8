"""The parts that serve any family whose folder has no module of that name."""
