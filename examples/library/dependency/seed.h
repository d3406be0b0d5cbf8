int seed(void);
