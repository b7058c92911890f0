// Float64, for a device that has it.
typedef double f64;
#define add_f64(a, b) ((a) + (b))
#define fma_f64 fma
DEFINE_EXTREMES(f64)
DEFINE_ACCESS(f64)
#ifdef HAS_ATOMIC64
DEFINE_ATOMICS(f64, 64)
#endif
