package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Calls to the Vector API, on operands that are on the stack. Every species and operator is a
 * static field, which is what lets the JIT turn each call into one instruction.
 */
final class VectorOps {
  private static final ClassDesc VECTOR = api("Vector");
  private static final ClassDesc MASK = api("VectorMask");
  private static final ClassDesc SHUFFLE = api("VectorShuffle");
  private static final ClassDesc SPECIES = api("VectorSpecies");
  private static final ClassDesc OPERATORS = api("VectorOperators");

  private static final ClassDesc TABLES = ClassDesc.of(Tables.class.getName());

  /** What generated code loads its constant vectors from. */
  static final class Tables {
    static final long[] LANE_NUMBERS = new long[Unrolling.WIDEST];

    /** For each byte, its eight bits as a byte each. */
    static final byte[] FLAGS = new byte[Byte.SIZE << Byte.SIZE];

    static {
      Arrays.setAll(LANE_NUMBERS, lane -> lane);
      for (int i = 0; i < FLAGS.length; i++) {
        FLAGS[i] = (byte) (((i / Byte.SIZE) >> (i % Byte.SIZE)) & 1);
      }
    }

    private Tables() {}
  }

  private final CodeBuilder code;
  private final int lanes;

  VectorOps(CodeBuilder code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  /** Pushes the species that has this many lanes of {@code lane}. */
  void species(ScalarType lane) {
    VectorClass.species(code, vectorOf(lane), lanes * lane.bitSize());
  }

  /** Takes a species and a scalar. */
  void broadcast(ScalarType type) {
    if (type == ScalarType.BOOL) {
      code.invokeinterface(SPECIES, "maskAll", MethodTypeDesc.of(MASK, CD_boolean));
    } else {
      TypeKind element = ScalarOps.elementKind(type);
      code.conversion(element.asLoadable(), element);
      code.invokestatic(
          vectorOf(type),
          "broadcast",
          MethodTypeDesc.of(vectorOf(type), SPECIES, element.upperBound()));
    }
  }

  /** Takes a species, an array and an index. */
  void load(ScalarType type) {
    code.invokestatic(
        classOf(type),
        "fromArray",
        MethodTypeDesc.of(classOf(type), SPECIES, arrayOf(type), CD_int));
  }

  /** Pushes an array that counts from 0, for as many lanes as any pass has. */
  CodeBuilder pushLaneNumbers() {
    return code.getstatic(TABLES, "LANE_NUMBERS", ConstantDescs.CD_long.arrayType());
  }

  /**
   * Stores some masks in turn by way of bytes or bits, because their own {@code intoArray} boxes
   * them.
   */
  void storeMasks(int count, IntConsumer pushMask, Runnable place) {
    int together = Math.clamp(Byte.SIZE / lanes, 1, count);
    for (int first = 0; first < count; first += together) {
      int skipped = first * lanes;
      Runnable here =
          () -> {
            place.run();
            code.loadConstant(skipped).iadd();
          };
      if (lanes >= Byte.SIZE) {
        for (int truth = 0; truth <= 1; truth++) {
          species(ScalarType.I8);
          code.loadConstant(truth);
          broadcast(ScalarType.I8);
        }
        pushMask.accept(first);
        castMask(ScalarType.I8);
        blend(ScalarType.I8);
        storeFlags(here);
        continue;
      }
      code.iconst_0();
      for (int i = 0; i < together; i++) {
        pushMask.accept(first + i);
        code.invokevirtual(MASK, "toLong", MethodTypeDesc.of(ConstantDescs.CD_long))
            .l2i()
            .loadConstant(i * lanes)
            .ishl()
            .ior();
      }
      storeBits(Registers.keep(TypeKind.INT, code), together * lanes, here);
    }
  }

  private void storeBits(int bits, int count, Runnable place) {
    if (count == Byte.SIZE) {
      new VectorOps(code, Byte.SIZE).species(ScalarType.I8);
      code.getstatic(TABLES, "FLAGS", ConstantDescs.CD_byte.arrayType())
          .iload(bits)
          .loadConstant(Byte.SIZE)
          .imul();
      load(ScalarType.I8);
      storeFlags(place);
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      place.run();
      code.loadConstant(lane)
          .iadd()
          .iload(bits)
          .loadConstant(lane)
          .iushr()
          .iconst_1()
          .iand()
          .bastore();
    }
  }

  /** Takes a vector of bytes. */
  private void storeFlags(Runnable place) {
    VectorClass.pin(code, vectorOf(ScalarType.I8), Math.max(lanes, Byte.SIZE) * Byte.SIZE);
    place.run();
    code.invokevirtual(
        vectorOf(ScalarType.I8),
        "intoBooleanArray",
        MethodTypeDesc.of(CD_void, CD_boolean.arrayType(), CD_int));
  }

  /** Takes a vector. The place pushes an array and an index. */
  void store(ScalarType type, Runnable place) {
    VectorClass.pin(code, vectorOf(type), lanes * type.bitSize());
    place.run();
    code.invokevirtual(
        classOf(type), "intoArray", MethodTypeDesc.of(CD_void, arrayOf(type), CD_int));
  }

  /** Pushes the operator, which goes between the first operand and the others. */
  void operator(Primitive primitive, ScalarType type) {
    String sign = type.isUnsigned() ? "U" : "";
    String name =
        switch (primitive) {
          case SHIFT_LEFT -> "LSHL";
          case SHIFT_RIGHT -> type.isUnsigned() ? "LSHR" : "ASHR";
          case ROTATE_LEFT -> "ROL";
          case LEADING_ZEROS, TRAILING_ZEROS -> primitive.name().concat("_COUNT");
          case MIN, MAX -> sign.concat(primitive.name());
          case LESS -> sign.concat("LT");
          case LESS_EQUAL -> sign.concat("LE");
          case EQUAL -> "EQ";
          case NOT_EQUAL -> "NE";
          default -> primitive.name();
        };
    try {
      Class<?> declared = VectorOperators.class.getField(name).getType();
      code.getstatic(OPERATORS, name, ClassDesc.of(declared.getName()));
    } catch (NoSuchFieldException e) {
      throw new IllegalArgumentException(primitive + " has no vector form", e);
    }
  }

  void lanewise(ScalarType type, int arity) {
    List<ClassDesc> parameters = new ArrayList<>(Collections.nCopies(arity, VECTOR));
    parameters.set(0, operatorClass(arity == 1 ? "Unary" : arity == 2 ? "Binary" : "Ternary"));
    code.invokevirtual(vectorOf(type), "lanewise", MethodTypeDesc.of(vectorOf(type), parameters));
  }

  /** As {@link #lanewise}, with a scalar for the second operand. */
  void lanewiseByScalar(ScalarType type) {
    TypeKind element = ScalarOps.elementKind(type);
    code.conversion(element.asLoadable(), element);
    code.invokevirtual(
        vectorOf(type),
        "lanewise",
        MethodTypeDesc.of(vectorOf(type), operatorClass("Binary"), element.upperBound()));
  }

  void compare(ScalarType type) {
    code.invokevirtual(
        vectorOf(type), "compare", MethodTypeDesc.of(MASK, operatorClass("Comparison"), VECTOR));
  }

  /** Takes the vector for false lanes, the vector for true lanes, and the mask. */
  void blend(ScalarType type) {
    code.invokevirtual(vectorOf(type), "blend", MethodTypeDesc.of(vectorOf(type), VECTOR, MASK));
  }

  void convert(ScalarType from, ScalarType to) {
    if (from.carrier() != to.carrier()) {
      String extension = from.isUnsigned() && to.byteSize() > from.byteSize() ? "ZERO_EXTEND_" : "";
      String name =
          String.join(
              "", extension, laneName(from).substring(0, 1), "2", laneName(to).substring(0, 1));
      code.getstatic(OPERATORS, name, operatorClass("Conversion"));
      species(to);
      code.iconst_0()
          .invokevirtual(
              vectorOf(from),
              "convertShape",
              MethodTypeDesc.of(VECTOR, operatorClass("Conversion"), SPECIES, CD_int));
      code.checkcast(vectorOf(to));
    }
  }

  void bitcast(ScalarType from, ScalarType to) {
    if (from.carrier() != to.carrier()) {
      code.invokevirtual(
          vectorOf(from),
          String.join("", "reinterpretAs", laneName(to), "s"),
          MethodTypeDesc.of(vectorOf(to)));
    }
  }

  /** Calls and, or, xor or not. */
  void maskLogic(Primitive primitive) {
    MethodTypeDesc signature =
        primitive == Primitive.NOT ? MethodTypeDesc.of(MASK) : MethodTypeDesc.of(MASK, MASK);
    code.invokevirtual(MASK, primitive.name().toLowerCase(Locale.ROOT), signature);
  }

  /** Takes a vector, and makes each lane the one that {@code sources} names. */
  void rearrange(ScalarType type, int[] sources, GeneratedClass owner) {
    owner.pushConstant(code, VectorShuffle.fromArray(speciesOf(type), sources, 0), SHUFFLE);
    code.invokevirtual(vectorOf(type), "rearrange", MethodTypeDesc.of(vectorOf(type), SHUFFLE));
  }

  void pushMask(ScalarType type, boolean[] flags, GeneratedClass owner) {
    owner.pushConstant(code, VectorMask.fromArray(speciesOf(type), flags, 0), MASK);
  }

  private VectorSpecies<?> speciesOf(ScalarType type) {
    Class<?> element = JavaArrays.allocate(type, 0).getClass().componentType();
    return VectorSpecies.of(element, VectorShape.forBitSize(lanes * type.bitSize()));
  }

  void castMask(ScalarType lane) {
    species(lane);
    code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
  }

  CodeBuilder anyTrue() {
    return code.invokevirtual(MASK, "anyTrue", MethodTypeDesc.of(CD_boolean));
  }

  void trueCount() {
    code.invokevirtual(MASK, "trueCount", MethodTypeDesc.of(CD_int));
  }

  private static ClassDesc classOf(ScalarType type) {
    return type == ScalarType.BOOL ? MASK : vectorOf(type);
  }

  private static ClassDesc arrayOf(ScalarType type) {
    return ScalarOps.elementKind(type).upperBound().arrayType();
  }

  private static ClassDesc vectorOf(ScalarType lane) {
    return api(laneName(lane).concat("Vector"));
  }

  private static String laneName(ScalarType lane) {
    return switch (lane) {
      case BOOL, I8, U8 -> "Byte";
      case I16, U16, F16 -> "Short";
      case I32, U32 -> "Int";
      case I64, U64 -> "Long";
      case F32 -> "Float";
      case F64 -> "Double";
    };
  }

  private static ClassDesc operatorClass(String name) {
    return OPERATORS.nested(name);
  }

  private static ClassDesc api(String name) {
    return ClassDesc.of("jdk.incubator.vector", name);
  }
}
