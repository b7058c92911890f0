package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** How generated code tells the JIT the exact class of a vector. */
public final class VectorClass {
  private static final ClassDesc SPECIES = ClassDesc.of("jdk.incubator.vector.VectorSpecies");

  private VectorClass() {}

  /** Pushes the species of vectors that have so many bits. */
  public static CodeBuilder species(CodeBuilder code, ClassDesc vector, int bitSize) {
    return code.getstatic(vector, "SPECIES_".concat(Integer.toString(bitSize)), SPECIES);
  }

  /**
   * Casts the vector on top of the stack, which is about to be stored. All widths share one {@code
   * intoArray}, so once a JVM has stored two of them, the JIT cannot tell which this is, and boxes
   * it.
   */
  public static CodeBuilder pin(CodeBuilder code, ClassDesc vector, int bitSize) {
    return species(code, vector, bitSize)
        .invokeinterface(SPECIES, "vectorType", MethodTypeDesc.of(CD_Class))
        .swap()
        .invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object))
        .checkcast(vector);
  }
}
