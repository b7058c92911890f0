package dev.fuselage.internal.cpu.matmul;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.cpu.emit.VectorClass;
import dev.fuselage.internal.cpu.machine.Processor;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The bytecode that a kernel is made of, for the registers of one {@link RegisterTile}. */
final class Arithmetic {
  private static final String VECTORS = "jdk.incubator.vector";
  private static final ClassDesc SPECIES = ClassDesc.of(VECTORS, "VectorSpecies");
  private static final ClassDesc ANY_VECTOR = ClassDesc.of(VECTORS, "Vector");

  private final CodeBuilder code;
  private final boolean isScalar;
  private final TypeKind kind;
  private final ClassDesc element;
  private final ClassDesc vector;
  private final int bitSize;

  Arithmetic(CodeBuilder code, RegisterTile tile) {
    this.code = code;
    isScalar = tile.lanes() == 1;
    kind = tile.type() == ScalarType.F32 ? TypeKind.FLOAT : TypeKind.DOUBLE;
    element = kind.upperBound();
    vector = ClassDesc.of(VECTORS, kind == TypeKind.FLOAT ? "FloatVector" : "DoubleVector");
    bitSize = tile.lanes() * tile.type().bitSize();
  }

  /**
   * The element of the array in local {@code array} at the index in local {@code index}, plus
   * {@code shift}.
   */
  record Place(int array, int index, int shift) {}

  /** A new local for parameter {@code number} as the array that it is. */
  int arrayParameter(int number) {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(code.parameterSlot(number)).checkcast(element.arrayType()).astore(local);
    return local;
  }

  /** Pops a value into a new register. */
  int keep() {
    int register = code.allocateLocal(registerKind());
    set(register);
    return register;
  }

  void set(int register) {
    code.storeLocal(registerKind(), register);
  }

  void get(int register) {
    code.loadLocal(registerKind(), register);
  }

  void zero() {
    if (isScalar) {
      code.iconst_0().conversion(TypeKind.INT, kind);
    } else {
      species().invokestatic(vector, "zero", MethodTypeDesc.of(vector, SPECIES));
    }
  }

  void load(Place place) {
    if (isScalar) {
      address(place).arrayLoad(kind);
    } else {
      species();
      address(place)
          .invokestatic(
              vector, "fromArray", MethodTypeDesc.of(vector, SPECIES, element.arrayType(), CD_int));
    }
  }

  /** Pushes one element in every lane. */
  void broadcast(Place place) {
    if (isScalar) {
      load(place);
    } else {
      species();
      address(place)
          .arrayLoad(kind)
          .invokestatic(vector, "broadcast", MethodTypeDesc.of(vector, SPECIES, element));
    }
  }

  void store(int register, Place place) {
    if (isScalar) {
      address(place).loadLocal(kind, register).arrayStore(kind);
    } else {
      get(register);
      VectorClass.pin(code, vector, bitSize);
      address(place)
          .invokevirtual(
              vector, "intoArray", MethodTypeDesc.of(CD_void, element.arrayType(), CD_int));
    }
  }

  void add() {
    operate("add", Opcode.FADD, Opcode.DADD);
  }

  /** Adds the product of two registers to a third. */
  void accumulate(int left, int right, int sum) {
    get(left);
    get(right);
    if (!Processor.HAS_FMA) {
      operate("mul", Opcode.FMUL, Opcode.DMUL);
      get(sum);
      add();
    } else if (isScalar) {
      get(sum);
      code.invokestatic(
          ClassDesc.of("java.lang.Math"),
          "fma",
          MethodTypeDesc.of(element, element, element, element));
    } else {
      get(sum);
      code.invokevirtual(vector, "fma", MethodTypeDesc.of(vector, ANY_VECTOR, ANY_VECTOR));
    }
    set(sum);
  }

  private void operate(String method, Opcode onFloats, Opcode onDoubles) {
    if (isScalar) {
      code.with(OperatorInstruction.of(kind == TypeKind.FLOAT ? onFloats : onDoubles));
    } else {
      code.invokevirtual(vector, method, MethodTypeDesc.of(vector, ANY_VECTOR));
    }
  }

  private TypeKind registerKind() {
    return isScalar ? kind : TypeKind.REFERENCE;
  }

  private CodeBuilder species() {
    return VectorClass.species(code, vector, bitSize);
  }

  private CodeBuilder address(Place place) {
    return code.aload(place.array).iload(place.index).loadConstant(place.shift).iadd();
  }
}
