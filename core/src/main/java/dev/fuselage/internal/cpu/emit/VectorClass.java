package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/**
 * Tells the JIT the exact class of a vector that is about to be stored. All widths share one {@code
 * intoArray}, so once a JVM has stored two of them, the JIT cannot tell which this is, and boxes
 * it.
 */
public final class VectorClass {
  private static final ClassDesc SPECIES = ClassDesc.of("jdk.incubator.vector.VectorSpecies");

  private VectorClass() {}

  /** Casts the vector on top of the stack, which has so many bits. */
  public static CodeBuilder pin(CodeBuilder code, ClassDesc vector, int bitSize) {
    return code.getstatic(vector, "SPECIES_".concat(Integer.toString(bitSize)), SPECIES)
        .invokeinterface(SPECIES, "vectorType", MethodTypeDesc.of(CD_Class))
        .swap()
        .invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object))
        .checkcast(vector);
  }
}
