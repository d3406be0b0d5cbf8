"""Compare targettuple with real compilers on seeded random command lines."""
