// The CUDA dialect. It includes no header, so that NVRTC needs no toolkit beside it.
#define HAS_ATOMIC64

typedef signed char i8;
typedef long long i64;
typedef unsigned long long u64;

#define KERNEL extern "C" __global__ void __launch_bounds__(GROUP)
#define FUNCTION static __device__ __forceinline__
#define ROUTINE static __device__
#define GLOBAL
#define LOCAL
#define SHARED __shared__
#define BARRIER __syncthreads()
#define LOCAL_ID threadIdx.x
#define GROUP_ID ((Index) blockIdx.x)
#define GROUP_COUNT ((Index) gridDim.x)
#define ALIGNED(bytes) __align__(bytes)
#define WARP 32

#define bits_of_f32 __float_as_uint
#define bits_of_f64(x) ((u64) __double_as_longlong(x))
#define f32_of_bits __uint_as_float
#define f64_of_bits(x) __longlong_as_double((i64) (x))
#define bit_count(x) __popcll((u64) (x))
#define leading_zeros(x) __clzll((i64) (x))
#define mul_high_i64 __mul64hi
#define mul_high_u64 __umul64hi

#define atomic32_ADD atomicAdd
#define atomic32_MIN atomicMin
#define atomic32_MAX atomicMax
#define atomic32_AND atomicAnd
#define atomic32_OR atomicOr
#define atomic32_XOR atomicXor
#define atomic32_EXCHANGE atomicExch
#define atomic32_COMPARE_AND_SWAP atomicCAS
#define atomic64_ADD atomicAdd
#define atomic64_MIN atomicMin
#define atomic64_MAX atomicMax
#define atomic64_AND atomicAnd
#define atomic64_OR atomicOr
#define atomic64_XOR atomicXor
#define atomic64_EXCHANGE atomicExch
#define atomic64_COMPARE_AND_SWAP atomicCAS
// The float32 instruction flushes subnormals, which play no part in a sum with so large a term.
#define TRY_NATIVE_ADD_f32(at, value) if (fabs(value) >= 0x1p-100f) return atomicAdd(at, value);
#if __CUDA_ARCH__ >= 600
#define TRY_NATIVE_ADD_f64(at, value) return atomicAdd(at, value);
#else
#define TRY_NATIVE_ADD_f64(at, value)
#endif

FUNCTION float f32_of_f16(unsigned short bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}

FUNCTION unsigned short f16_of_f32(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

#define DEFINE_SHUFFLE(direction)                                                       \
  template <typename T>                                                                 \
  FUNCTION T shuffle_##direction(T value, unsigned distance) {                          \
    unsigned words[(sizeof(T) + 3) / 4] = {};                                           \
    memcpy(words, &value, sizeof(T));                                                   \
    for (unsigned& word : words) word = __shfl_##direction##_sync(~0u, word, distance); \
    memcpy(&value, words, sizeof(T));                                                   \
    return value;                                                                       \
  }

DEFINE_SHUFFLE(up)
DEFINE_SHUFFLE(down)
