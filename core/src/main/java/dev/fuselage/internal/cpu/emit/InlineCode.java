package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Writes scalar code into a method of someone else's class, working on its operand stack. */
public final class InlineCode {
  private final CodeBuilder code;
  private final ScalarOps ops;

  public InlineCode(CodeBuilder code) {
    this.code = code;
    this.ops = new ScalarOps(code);
  }

  /** The type of the variables that hold {@code type}. */
  public static TypeKind kind(ScalarType type) {
    return ScalarOps.kind(type);
  }

  /** The type of the array elements that hold {@code type}. */
  public static TypeKind elementKind(ScalarType type) {
    return ScalarOps.elementKind(type);
  }

  /** Whether a function needs nothing of this package: no routine, no failure and no helper. */
  public static boolean takes(ScalarFunction function) {
    for (Instruction instruction : function.instructions()) {
      if (!instruction.isLeaf()
          && !(instruction.operation() instanceof Primitive primitive
              && isPlainBytecode(primitive, instruction.type()))) {
        return false;
      }
    }
    return true;
  }

  public void constant(ScalarType type, long bits) {
    ops.constant(type, bits);
  }

  /** Replaces an array and an index with the element. */
  public void load(ScalarType type) {
    code.arrayLoad(elementKind(type));
    ops.normalize(type);
  }

  public void fromBits(ScalarType type) {
    ops.fromBits(type);
  }

  /** Replaces a value with its canonical bits. */
  public void toBits(ScalarType type) {
    ops.toBits(type);
    if (!type.isSigned() && type.bitSize() < Long.SIZE) {
      code.loadConstant(type.unsigned().canonical(-1)).land();
    }
  }

  /**
   * Pushes the one result of a function that this class {@link #takes}.
   *
   * @param pushArgument is called at most once for each parameter, with its position
   */
  public void apply(ScalarFunction function, IntConsumer pushArgument) {
    new Application(function, pushArgument).write();
  }

  private static boolean isPlainBytecode(Primitive primitive, ScalarType type) {
    return switch (primitive) {
      case DIV, REM -> type.isFloat();
      case MIN, MAX -> type != ScalarType.U32 && type != ScalarType.U64;
      case ROTATE_LEFT, BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS -> false;
      default -> true;
    };
  }

  /** Only a value that is used twice takes a variable, since the JIT's limits count bytes. */
  private final class Application {
    private final ScalarFunction function;
    private final IntConsumer pushArgument;
    private final Local.@Nullable Scalar[] variables;

    Application(ScalarFunction function, IntConsumer pushArgument) {
      this.function = function;
      this.pushArgument = pushArgument;
      this.variables = new Local.Scalar[function.instructions().size()];
    }

    void write() {
      int[] uses = new int[variables.length];
      for (Instruction instruction : function.instructions()) {
        for (int input : instruction.inputs()) {
          uses[input]++;
        }
      }
      for (int position = 0; position < uses.length; position++) {
        Instruction instruction = function.instruction(position);
        if (uses[position] > 1 && !(instruction.operation() instanceof Operation.Constant)) {
          push(position);
          int slot = code.allocateLocal(kind(instruction.type()));
          code.storeLocal(kind(instruction.type()), slot);
          variables[position] = new Local.Scalar(instruction.type(), slot);
        }
      }
      push(function.results().getFirst());
    }

    private void push(int position) {
      Instruction instruction = function.instruction(position);
      Operation operation = instruction.operation();
      if (variables[position] instanceof Local.Scalar variable) {
        code.loadLocal(kind(variable.type()), variable.slot());
      } else if (operation instanceof Operation.Parameter(int index)) {
        pushArgument.accept(index);
      } else if (operation instanceof Operation.Constant(long bits)) {
        ops.constant(instruction.type(), bits);
      } else if (operation == Primitive.SELECT) {
        select(instruction);
      } else {
        for (int input : instruction.inputs()) {
          push(input);
        }
        ScalarType operands = function.instruction(instruction.inputs().getLast()).type();
        ops.apply((Primitive) operation, operands, instruction.type());
      }
    }

    private void select(Instruction instruction) {
      Label otherwise = code.newLabel();
      Label end = code.newLabel();
      push(instruction.input(0));
      code.ifeq(otherwise);
      push(instruction.input(1));
      code.goto_(end).labelBinding(otherwise);
      push(instruction.input(2));
      code.labelBinding(end);
    }
  }
}
