"""Plant bugs one at a time, to show that the tests and the sweeps would find them."""
