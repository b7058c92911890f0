package dev.fuselage.type;

/**
 * A language that {@link CDeclarations} can write.
 *
 * {@snippet :
 * assert CDeclarations.of(CDialect.OPENCL).name(DType.UINT16).equals("ushort");
 * }
 */
public enum CDialect {
  /** C99. A struct that is aligned more than its members needs GCC or Clang. */
  C99,
  /** OpenCL C 1.2 and later. */
  OPENCL,
  /** CUDA C++, with no headers, so that NVRTC can compile it. */
  CUDA
}
