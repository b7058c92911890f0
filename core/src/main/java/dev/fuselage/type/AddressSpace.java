package dev.fuselage.type;

/**
 * Where a blob lies when C code reads it. OpenCL C needs functions for each space; in C99 and CUDA
 * they differ only in name.
 *
 * {@snippet :
 * BlobType samples = BlobType.array(BlobType.of(DType.FLOAT32));
 * CDeclarations declarations = CDeclarations.of(CDialect.OPENCL);
 * assert declarations.name(samples, AddressSpace.LOCAL).equals("float32_array_local");
 * }
 */
public enum AddressSpace {
  /** The device's main memory, where arrays are. */
  GLOBAL,
  /** The memory that a work-group shares. */
  LOCAL,
  /** Read-only memory. */
  CONSTANT,
  /** One work-item's own memory. */
  PRIVATE
}
