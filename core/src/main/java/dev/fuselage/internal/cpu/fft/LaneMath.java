package dev.fuselage.internal.cpu.fft;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.cpu.emit.VectorClass;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Writes arithmetic and shuffles of one float type, on scalars or vectors. A value is its variable.
 */
final class LaneMath {
  private static final ClassDesc SPECIES = ClassDesc.of("jdk.incubator.vector.VectorSpecies");
  private static final ClassDesc SHUFFLE = ClassDesc.of("jdk.incubator.vector.VectorShuffle");
  private static final ClassDesc MASK = ClassDesc.of("jdk.incubator.vector.VectorMask");
  private static final ClassDesc OPERAND = ClassDesc.of("jdk.incubator.vector.Vector");

  final int lanes;

  private final CodeBuilder code;
  private final ScalarType type;

  /** The class's data, which holds its shuffles and masks. */
  private final List<Object> constants;

  private final TypeKind element;
  private final TypeKind held;
  private final ClassDesc vector;

  LaneMath(CodeBuilder code, ScalarType type, int lanes, List<Object> constants) {
    this.code = code;
    this.constants = constants;
    this.type = type;
    this.lanes = lanes;
    this.element = type == ScalarType.F32 ? TypeKind.FLOAT : TypeKind.DOUBLE;
    this.held = lanes == 1 ? element : TypeKind.REFERENCE;
    this.vector =
        ClassDesc.of(
            OPERAND.packageName(), type == ScalarType.F32 ? "FloatVector" : "DoubleVector");
  }

  ClassDesc array() {
    return element.upperBound().arrayType();
  }

  int zero() {
    return constant(0);
  }

  int load(int array, int index) {
    if (lanes == 1) {
      return broadcast(array, index);
    }
    pushSpecies();
    code.aload(array).iload(index);
    code.invokestatic(vector, "fromArray", MethodTypeDesc.of(vector, SPECIES, array(), CD_int));
    return keep();
  }

  int broadcast(int array, int index) {
    return inEveryLane(() -> code.aload(array).iload(index).arrayLoad(element));
  }

  void store(int value, int array, int index) {
    if (lanes == 1) {
      code.aload(array).iload(index).loadLocal(held, value).arrayStore(element);
    } else {
      VectorClass.pin(code.aload(value), vector, lanes * type.bitSize()).aload(array).iload(index);
      code.invokevirtual(vector, "intoArray", MethodTypeDesc.of(CD_void, array(), CD_int));
    }
  }

  /** Makes each lane the one that {@code sources} names. */
  int rearrange(int value, IntUnaryOperator sources) {
    code.aload(value);
    pushConstant(Species.shuffle(type, lanes, sources), SHUFFLE);
    code.invokevirtual(vector, "rearrange", MethodTypeDesc.of(vector, SHUFFLE));
    return keep();
  }

  /** The first value, with the second's lanes wherever their number has this bit. */
  int blend(int first, int second, int bit) {
    code.aload(first).aload(second);
    pushConstant(Species.mask(type, lanes, bit), MASK);
    code.invokevirtual(vector, "blend", MethodTypeDesc.of(vector, OPERAND, MASK));
    return keep();
  }

  void assign(List<Integer> variables, List<Integer> values) {
    for (int i = 0; i < variables.size(); i++) {
      code.loadLocal(held, values.get(i)).storeLocal(held, variables.get(i));
    }
  }

  List<Integer> apply(ScalarFunction function, List<Integer> arguments) {
    List<Integer> values = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        values.add(arguments.get(index));
      } else if (instruction.operation() instanceof Operation.Constant(long bits)) {
        values.add(constant(bits));
      } else {
        for (int input : instruction.inputs()) {
          code.loadLocal(held, values.get(input));
        }
        operate((Primitive) instruction.operation(), instruction.inputs().size());
        values.add(keep());
      }
    }
    List<Integer> results = new ArrayList<>();
    for (int result : function.results()) {
      results.add(values.get(result));
    }
    return results;
  }

  /** The Vector API and the bytecodes both name ADD, SUB, MUL and NEG as the primitives do. */
  private void operate(Primitive primitive, int arity) {
    if (lanes > 1) {
      code.invokevirtual(
          vector,
          primitive.name().toLowerCase(Locale.ROOT),
          MethodTypeDesc.of(vector, Collections.nCopies(arity - 1, OPERAND)));
    } else if (primitive == Primitive.FMA) {
      ClassDesc number = element.upperBound();
      code.invokestatic(
          ClassDesc.of("java.lang.Math"), "fma", MethodTypeDesc.of(number, number, number, number));
    } else {
      String prefix = element.upperBound().descriptorString();
      code.with(OperatorInstruction.of(Opcode.valueOf(prefix.concat(primitive.name()))));
    }
  }

  private int constant(long bits) {
    return inEveryLane(
        type == ScalarType.F32
            ? () -> code.loadConstant(Float.intBitsToFloat((int) bits))
            : () -> code.loadConstant(Double.longBitsToDouble(bits)));
  }

  private int inEveryLane(Runnable pushScalar) {
    if (lanes > 1) {
      pushSpecies();
    }
    pushScalar.run();
    if (lanes > 1) {
      code.invokestatic(
          vector, "broadcast", MethodTypeDesc.of(vector, SPECIES, element.upperBound()));
    }
    return keep();
  }

  /** Equal constants are one object, so that they share a register. */
  private void pushConstant(Object constant, ClassDesc declared) {
    if (!constants.contains(constant)) {
      constants.add(constant);
    }
    code.ldc(
        DynamicConstantDesc.ofNamed(
            ConstantDescs.BSM_CLASS_DATA_AT,
            ConstantDescs.DEFAULT_NAME,
            declared,
            constants.indexOf(constant)));
  }

  private void pushSpecies() {
    VectorClass.species(code, vector, lanes * type.bitSize());
  }

  private int keep() {
    int variable = code.allocateLocal(held);
    code.storeLocal(held, variable);
    return variable;
  }

  /** A class of its own, so that scalar code can be written without the Vector API. */
  private static final class Species {
    static Object shuffle(ScalarType type, int lanes, IntUnaryOperator sources) {
      return of(type, lanes).shuffleFromOp(sources);
    }

    static Object mask(ScalarType type, int lanes, int bit) {
      boolean[] flags = new boolean[lanes];
      for (int lane = 0; lane < lanes; lane++) {
        flags[lane] = (lane & bit) != 0;
      }
      return of(type, lanes).loadMask(flags, 0);
    }

    private static VectorSpecies<?> of(ScalarType type, int lanes) {
      Class<?> element = type == ScalarType.F32 ? float.class : double.class;
      return VectorSpecies.of(element, VectorShape.forBitSize(lanes * type.bitSize()));
    }
  }
}
