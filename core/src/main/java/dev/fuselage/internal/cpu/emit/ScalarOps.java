package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_short;

import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;

/** The bytecode of each primitive, on operands that are on the stack. */
final class ScalarOps {
  private static final ClassDesc MATH = ClassDesc.of(Math.class.getName());
  private static final ClassDesc INTEGERS = ClassDesc.of(Integers.class.getName());

  private final CodeBuilder code;

  ScalarOps(CodeBuilder code) {
    this.code = code;
  }

  /** The type of the array elements that hold {@code type}. */
  static TypeKind elementKind(ScalarType type) {
    return switch (type) {
      case BOOL -> TypeKind.BOOLEAN;
      case I8, U8 -> TypeKind.BYTE;
      case I16, U16, F16 -> TypeKind.SHORT;
      case I32, U32 -> TypeKind.INT;
      case I64, U64 -> TypeKind.LONG;
      case F32 -> TypeKind.FLOAT;
      case F64 -> TypeKind.DOUBLE;
    };
  }

  /** The type of the variables that hold {@code type}. */
  static TypeKind kind(ScalarType type) {
    return elementKind(type).asLoadable();
  }

  void constant(ScalarType type, long bits) {
    switch (kind(type)) {
      case DOUBLE -> code.loadConstant(Double.longBitsToDouble(bits));
      case FLOAT -> code.loadConstant(Float.intBitsToFloat((int) bits));
      case LONG -> code.loadConstant(bits);
      default -> code.loadConstant((int) (type == ScalarType.F16 ? (short) bits : bits));
    }
  }

  /** Applies any primitive but a select to operands of {@code type}. */
  void apply(Primitive primitive, ScalarType type, ScalarType result) {
    switch (primitive) {
      case ADD -> operate(type, Opcode.IADD, Opcode.LADD, Opcode.FADD, Opcode.DADD);
      case SUB -> operate(type, Opcode.ISUB, Opcode.LSUB, Opcode.FSUB, Opcode.DSUB);
      case MUL -> operate(type, Opcode.IMUL, Opcode.LMUL, Opcode.FMUL, Opcode.DMUL);
      case NEG -> operate(type, Opcode.INEG, Opcode.LNEG, Opcode.FNEG, Opcode.DNEG);
      case AND -> operate(type, Opcode.IAND, Opcode.LAND);
      case OR -> operate(type, Opcode.IOR, Opcode.LOR);
      case XOR -> operate(type, Opcode.IXOR, Opcode.LXOR);
      case NOT -> {
        constant(type, type.canonical(-1));
        apply(Primitive.XOR, type, result);
      }
      case DIV -> divide("div", type, Opcode.FDIV, Opcode.DDIV);
      case REM -> divide("rem", type, Opcode.FREM, Opcode.DREM);
      case ABS -> {
        if (!type.isUnsigned()) {
          call(MATH, "abs", type, 1);
        }
      }
      case MIN -> extreme("min", type);
      case MAX -> extreme("max", type);
      case SQRT ->
          code.conversion(kind(type), TypeKind.DOUBLE)
              .invokestatic(MATH, "sqrt", MethodTypeDesc.ofDescriptor("(D)D"))
              .conversion(TypeKind.DOUBLE, kind(type));
      case FMA -> call(MATH, "fma", type, 3);
      case MUL_HIGH ->
          call(MATH, type.isSigned() ? "multiplyHigh" : "unsignedMultiplyHigh", type, 2);
      case SHIFT_LEFT -> shift(type, Opcode.ISHL, Opcode.LSHL);
      case SHIFT_RIGHT ->
          shift(
              type,
              type.isSigned() ? Opcode.ISHR : Opcode.IUSHR,
              type.isSigned() ? Opcode.LSHR : Opcode.LUSHR);
      case ROTATE_LEFT -> rotate(type);
      case BIT_COUNT -> countBits("bitCount", type);
      case LEADING_ZEROS -> countBits("numberOfLeadingZeros", type);
      case TRAILING_ZEROS -> countBits("numberOfTrailingZeros", type);
      case EQUAL -> compare(type, Opcode.IFNE, Opcode.IF_ICMPNE);
      case NOT_EQUAL -> compare(type, Opcode.IFEQ, Opcode.IF_ICMPEQ);
      case LESS -> compare(type, Opcode.IFGE, Opcode.IF_ICMPGE);
      case LESS_EQUAL -> compare(type, Opcode.IFGT, Opcode.IF_ICMPGT);
      case CONVERT -> convert(type, result);
      case BITCAST -> bitcast(type, result);
      case SELECT -> throw new IllegalArgumentException("a select is a branch");
    }
    normalize(result);
  }

  /** Brings an int that holds a narrower type back to canonical form. */
  void normalize(ScalarType type) {
    switch (type) {
      case I8 -> code.i2b();
      case U8 -> code.loadConstant(0xff).iand();
      case I16, F16 -> code.i2s();
      case U16 -> code.i2c();
      default -> {}
    }
  }

  void toBits(ScalarType type) {
    bitcast(type, type.signed());
    code.conversion(kind(type.signed()), TypeKind.LONG);
  }

  void fromBits(ScalarType type) {
    code.conversion(TypeKind.LONG, kind(type.signed()));
    bitcast(type.signed(), type);
    normalize(type);
  }

  /** The opcodes are for int, long, float and double, as far as they exist. */
  private void operate(ScalarType type, Opcode... opcodes) {
    int index =
        switch (kind(type)) {
          case LONG -> 1;
          case FLOAT -> 2;
          case DOUBLE -> 3;
          default -> 0;
        };
    code.with(OperatorInstruction.of(opcodes[index]));
  }

  private void call(ClassDesc owner, String name, ScalarType type, int arity) {
    ClassDesc operand = kind(type).upperBound();
    code.invokestatic(owner, name, MethodTypeDesc.of(operand, Collections.nCopies(arity, operand)));
  }

  private void divide(String name, ScalarType type, Opcode floats, Opcode doubles) {
    if (type.isFloat()) {
      code.with(OperatorInstruction.of(type == ScalarType.F32 ? floats : doubles));
    } else {
      call(INTEGERS, usesSignBit(type) ? name.concat("Unsigned") : name, type, 2);
    }
  }

  private void extreme(String name, ScalarType type) {
    call(
        usesSignBit(type) ? INTEGERS : MATH,
        usesSignBit(type) ? name.concat("Unsigned") : name,
        type,
        2);
  }

  private void shift(ScalarType type, Opcode ints, Opcode longs) {
    reduceCount(type);
    operate(type, ints, longs);
  }

  private void rotate(ScalarType type) {
    reduceCount(type);
    if (kind(type) == TypeKind.LONG) {
      code.invokestatic(CD_Long, "rotateLeft", MethodTypeDesc.of(CD_long, CD_long, CD_int));
    } else {
      code.loadConstant(type.bitSize());
      call(INTEGERS, "rotateLeft", type, 3);
    }
  }

  private void reduceCount(ScalarType type) {
    code.conversion(kind(type), TypeKind.INT).loadConstant(type.bitSize() - 1).iand();
  }

  private void countBits(String name, ScalarType type) {
    if (kind(type) == TypeKind.LONG) {
      code.invokestatic(CD_Long, name, MethodTypeDesc.of(CD_int, CD_long)).i2l();
    } else {
      code.loadConstant(type.bitSize());
      call(INTEGERS, name, type, 2);
    }
  }

  /** The opcodes jump if the comparison is false: one tests a sign, the other two ints. */
  private void compare(ScalarType type, Opcode bySign, Opcode byInts) {
    switch (type) {
      case F64 -> code.dcmpg();
      case F32 -> code.fcmpg();
      case I64 -> code.lcmp();
      case U64 ->
          code.invokestatic(
              CD_Long, "compareUnsigned", MethodTypeDesc.of(CD_int, CD_long, CD_long));
      case U32 -> call(CD_Integer, "compareUnsigned", type, 2);
      default -> {}
    }
    Label isFalse = code.newLabel();
    Label end = code.newLabel();
    code.branch(kind(type) == TypeKind.INT && type != ScalarType.U32 ? byInts : bySign, isFalse);
    code.iconst_1().goto_(end).labelBinding(isFalse).iconst_0().labelBinding(end);
  }

  private void convert(ScalarType from, ScalarType to) {
    if (from == ScalarType.F16) {
      code.invokestatic(CD_Float, "float16ToFloat", MethodTypeDesc.of(CD_float, CD_short));
    } else if (to == ScalarType.F16) {
      code.invokestatic(CD_Float, "floatToFloat16", MethodTypeDesc.of(CD_short, CD_float));
    } else if (from == ScalarType.U32 && kind(to) == TypeKind.LONG) {
      code.i2l().loadConstant(0xffff_ffffL).land();
    } else {
      code.conversion(kind(from), kind(to));
    }
  }

  private void bitcast(ScalarType from, ScalarType to) {
    MethodTypeDesc signature = MethodTypeDesc.of(kind(to).upperBound(), kind(from).upperBound());
    if (from == ScalarType.F64 || to == ScalarType.F64) {
      code.invokestatic(
          CD_Double, from.isFloat() ? "doubleToRawLongBits" : "longBitsToDouble", signature);
    } else if (from == ScalarType.F32 || to == ScalarType.F32) {
      code.invokestatic(
          CD_Float, from.isFloat() ? "floatToRawIntBits" : "intBitsToFloat", signature);
    }
  }

  /** Whether the JVM would take some of the type's values as negative. */
  private static boolean usesSignBit(ScalarType type) {
    return type == ScalarType.U32 || type == ScalarType.U64;
  }
}
