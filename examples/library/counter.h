#ifdef __cplusplus
extern "C" {
#endif

extern int counter_total;
extern const int counter_step; /* from step.S */
int counter_next(void);

#ifdef __cplusplus
}
#endif
