package dev.fuselage.internal.cdecl;

import dev.fuselage.type.CDialect;
import java.util.List;

/**
 * What differs between the dialects.
 *
 * @param prelude comes before everything
 * @param scalars the names of the types, in the order of {@link ScalarType}
 * @param function what a function's declaration starts with
 * @param alignment a format for the attribute that aligns a struct to a number of bytes
 * @param half declares {@code fuselage_half} and its conversions
 */
record Syntax(
    String prelude, List<String> scalars, String function, String alignment, String half) {
  private static final Syntax C99 =
      new Syntax(
          "#include <stdbool.h>\n#include <stdint.h>\n",
          List.of(
              "bool",
              "int8_t",
              "int16_t",
              "int32_t",
              "int64_t",
              "uint8_t",
              "uint16_t",
              "uint32_t",
              "uint64_t",
              "fuselage_half",
              "float",
              "double"),
          "static inline",
          "__attribute__((aligned(%s)))",
          """
          typedef struct { uint16_t bits; } fuselage_half;
          static inline float fuselage_half_to_float(fuselage_half h) {
            union { uint32_t bits; float value; } x = {(uint32_t) (h.bits & 0x7fff) << 13};
            if ((h.bits & 0x7c00) == 0x7c00) x.bits |= 0x7f800000; else x.value *= 0x1p112f;
            return h.bits & 0x8000 ? -x.value : x.value;
          }
          static inline fuselage_half fuselage_half_from_float(float value) {
            union { float value; uint32_t bits; } x = {value};
            fuselage_half h = {(uint16_t) (x.bits >> 16 & 0x8000)};
            x.bits &= 0x7fffffff;
            if (x.bits >= 0x47800000) {
              h.bits |= x.bits > 0x7f800000 ? 0x7e00 : 0x7c00;
            } else if (x.bits < 0x38800000) {
              x.value += 0.5f; /* leaves a subnormal's digits, rounded, in the low bits */
              h.bits |= (uint16_t) x.bits;
            } else {
              h.bits |= (uint16_t) ((x.bits - 0x38000000 + 0xfff + (x.bits >> 13 & 1)) >> 13);
            }
            return h;
          }
          """);

  private static final Syntax OPENCL =
      new Syntax(
          "",
          List.of(
              "uchar",
              "char",
              "short",
              "int",
              "long",
              "uchar",
              "ushort",
              "uint",
              "ulong",
              "fuselage_half",
              "float",
              "double"),
          "static inline",
          "__attribute__((aligned(%s)))",
          """
          #ifdef cl_khr_fp16
          #pragma OPENCL EXTENSION cl_khr_fp16 : enable
          typedef half fuselage_half;
          #else
          typedef struct { ushort bits; } fuselage_half;
          #endif
          static inline float fuselage_half_to_float(fuselage_half h) {
            return vload_half(0, (const __private half *) &h);
          }
          static inline fuselage_half fuselage_half_from_float(float value) {
            fuselage_half h;
            vstore_half_rte(value, 0, (__private half *) &h);
            return h;
          }
          """);

  private static final Syntax CUDA =
      new Syntax(
          "",
          List.of(
              "bool",
              "signed char",
              "short",
              "int",
              "long long",
              "unsigned char",
              "unsigned short",
              "unsigned int",
              "unsigned long long",
              "fuselage_half",
              "float",
              "double"),
          "__device__ inline",
          "__align__(%s)",
          """
          typedef struct { unsigned short bits; } fuselage_half;
          __device__ inline float fuselage_half_to_float(fuselage_half h) {
            float value;
            asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(h.bits));
            return value;
          }
          __device__ inline fuselage_half fuselage_half_from_float(float value) {
            fuselage_half h;
            asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h.bits) : "f"(value));
            return h;
          }
          """);

  static Syntax of(CDialect dialect) {
    return switch (dialect) {
      case C99 -> C99;
      case OPENCL -> OPENCL;
      case CUDA -> CUDA;
    };
  }
}
