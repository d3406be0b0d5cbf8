int seed(void) { return 100; }
