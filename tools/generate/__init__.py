"""Generate the tables by questioning installed compilers as black boxes."""
