// The OpenCL dialect.
#pragma OPENCL FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Weverything" // some compilers print a count of warnings despite -w
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define HAS_ATOMIC64
#endif

typedef char i8;
typedef long i64;
typedef ulong u64;

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#ifndef FUNCTION
#define FUNCTION static inline __attribute__((always_inline))
#endif
#define ROUTINE static
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define LOCAL_ID ((uint) get_local_id(0))
#define GROUP_ID ((Index) get_group_id(0))
#define GROUP_COUNT ((Index) get_num_groups(0))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
// OpenCL 1.2 promises no lockstep among work-items, so the loops that shuffle never run.
#define WARP 1
#define shuffle_up(value, distance) (value)
#define shuffle_down(value, distance) (value)

#define bits_of_f32 as_uint
#define bits_of_f64 as_ulong
#define f32_of_bits as_float
#define f64_of_bits as_double
#define bit_count(x) popcount((ulong) (x))
#define leading_zeros(x) clz((ulong) (x))
#define mul_high_i64 mul_hi
#define mul_high_u64 mul_hi

#define atomic32_ADD atomic_add
#define atomic32_MIN atomic_min
#define atomic32_MAX atomic_max
#define atomic32_AND atomic_and
#define atomic32_OR atomic_or
#define atomic32_XOR atomic_xor
#define atomic32_EXCHANGE atomic_xchg
#define atomic32_COMPARE_AND_SWAP atomic_cmpxchg
#define atomic64_ADD atom_add
#define atomic64_MIN atom_min
#define atomic64_MAX atom_max
#define atomic64_AND atom_and
#define atomic64_OR atom_or
#define atomic64_XOR atom_xor
#define atomic64_EXCHANGE atom_xchg
#define atomic64_COMPARE_AND_SWAP atom_cmpxchg
#define TRY_NATIVE_ADD_f32(at, value)
#define TRY_NATIVE_ADD_f64(at, value)

FUNCTION float f32_of_f16(ushort bits) { return vload_half(0, (const half*) &bits); }

FUNCTION ushort f16_of_f32(float value) {
  ushort bits;
  vstore_half_rte(value, 0, (half*) &bits);
  return bits;
}
