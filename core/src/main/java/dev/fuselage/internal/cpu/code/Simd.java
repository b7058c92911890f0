package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.incubator.vector.VectorShape;
import org.jspecify.annotations.Nullable;

/** What this machine's vector unit can do. Loading the Vector API is put off until it is needed. */
public final class Simd {
  private static final boolean AVAILABLE =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  private static final AtomicBoolean ABSENCE_LOGGED = new AtomicBoolean();

  /** The Vector API has no shorter species. */
  private static final int SHORTEST = 64;

  private Simd() {}

  private static final class Machine {
    static final int BITS = Math.min(VectorShape.preferredShape().vectorBitSize(), 512);

    /** Before AVX-512, x86 cannot convert between longs and floats. */
    static final boolean CONVERTS_LONGS =
        BITS == 512 || "aarch64".equals(System.getProperty("os.arch"));
  }

  /** {@code wanted}, or scalar code if the JVM was started without the Vector API. */
  public static Tier permitted(Tier wanted) {
    if (!AVAILABLE && wanted != Tier.NEVER && !ABSENCE_LOGGED.getAndSet(true)) {
      System.getLogger("dev.fuselage")
          .log(
              System.Logger.Level.INFO,
              "Fuselage runs without SIMD; for full speed, start Java with --add-modules"
                  + " jdk.incubator.vector");
    }
    return AVAILABLE ? wanted : Tier.NEVER;
  }

  /** The width of a vector, or 0 without the Vector API. */
  public static int bitSize() {
    return AVAILABLE ? Machine.BITS : 0;
  }

  /** The lanes in each vector of a stage's vector form, or 1 if it can have none. */
  static int lanesOf(Signature signature) {
    Set<ScalarType> types = EnumSet.noneOf(ScalarType.class);
    boolean[] uniform = signature.uniformValues();
    for (int i = 0; i < uniform.length; i++) {
      Instruction instruction = signature.function().instruction(i);
      if (!uniform[i] && !supports(signature.function(), instruction)) {
        return 1;
      }
      if (!uniform[i]) {
        addTypes(signature.function(), instruction, types);
      }
    }
    types.addAll(signature.function().resultTypes());
    return signature.modes().contains(Mode.CARRIED) ? 1 : lanesOf(types);
  }

  /** The lanes in a vector of each of these types, or 1 if the narrowest would have no species. */
  static int lanesOf(Set<ScalarType> types) {
    int widest = Byte.SIZE;
    int narrowest = Long.SIZE;
    for (ScalarType type : types) {
      if (type != ScalarType.BOOL) {
        widest = Math.max(widest, type.bitSize());
        narrowest = Math.min(narrowest, type.bitSize());
      }
    }
    int lanes = bitSize() / widest;
    return lanes * narrowest >= SHORTEST ? lanes : 1;
  }

  /** Whether an instruction of {@code function} has a vector form. */
  static boolean supports(ScalarFunction function, Instruction instruction) {
    Operation operation = instruction.operation();
    if (operation == Primitive.CONVERT) {
      return converts(function.instruction(instruction.input(0)).type(), instruction.type());
    }
    ScalarFunction inner = innerFunction(operation);
    if (inner != null) {
      for (Instruction step : inner.instructions()) {
        if (!supports(inner, step)) {
          return false;
        }
      }
    }
    return !(operation instanceof Operation.TableAccess || operation instanceof Operation.Invoke)
        && operation != Primitive.REM
        && operation != Primitive.MUL_HIGH
        && (operation != Primitive.DIV || instruction.type().isFloat());
  }

  /** The vector operations that an instruction becomes. */
  static int weightOf(Instruction instruction) {
    ScalarFunction inner = innerFunction(instruction.operation());
    if (inner == null) {
      return instruction.isLeaf() || instruction.operation() instanceof Operation.LoopResult
          ? 0
          : 1;
    }
    return inner.results().size() - 1 + weightOf(inner);
  }

  static int weightOf(ScalarFunction function) {
    int weight = 0;
    for (Instruction step : function.instructions()) {
      weight += weightOf(step);
    }
    return weight;
  }

  static boolean converts(ScalarType from, ScalarType to) {
    if (from == ScalarType.F16 || to == ScalarType.F16) {
      return false;
    }
    if (from.isFloat() != to.isFloat() && (from == ScalarType.I64 || to == ScalarType.I64)) {
      return AVAILABLE && Machine.CONVERTS_LONGS;
    }
    int ratio = Math.max(from.byteSize(), to.byteSize()) / Math.min(from.byteSize(), to.byteSize());
    return ratio <= 2 || bitSize() / ratio >= SHORTEST;
  }

  /** Adds the types of all the vectors that an instruction works on. */
  static void addTypes(ScalarFunction function, Instruction instruction, Set<ScalarType> types) {
    types.add(instruction.type());
    instruction.inputs().forEach(input -> types.add(function.instruction(input).type()));
    ScalarFunction inner = innerFunction(instruction.operation());
    if (inner != null) {
      inner.instructions().forEach(step -> addTypes(inner, step, types));
    }
  }

  private static @Nullable ScalarFunction innerFunction(Operation operation) {
    if (operation instanceof Operation.Call(Routine routine)) {
      return routine.function();
    }
    return operation instanceof Operation.Loop(ScalarFunction body) ? body : null;
  }
}
