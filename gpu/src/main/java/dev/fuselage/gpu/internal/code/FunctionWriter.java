package dev.fuselage.gpu.internal.code;

import static java.util.Objects.requireNonNull;

import dev.fuselage.error.DeviceException;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes scalar functions as the statements of one C function. */
final class FunctionWriter {
  private final KernelWriter kernel;
  private final String leave;
  private final StringBuilder text = new StringBuilder();
  private int depth = 1;
  private int variables;

  /** Starts a function that ends with the statement {@code leave} where a check fails. */
  FunctionWriter(KernelWriter kernel, String leave) {
    this.kernel = kernel;
    this.leave = leave;
  }

  /** The whole definition, of all that has been written. */
  String definition(String signature) {
    return signature + " {\n" + text + "}\n\n";
  }

  void line(String statement) {
    text.repeat("  ", depth).append(statement).append('\n');
  }

  void block(String head, Runnable statements) {
    line(head + " {");
    depth++;
    statements.run();
    depth--;
    line("}");
  }

  /** Declares a variable, and gives its name. */
  String let(String type, String value) {
    String name = "v" + variables++;
    line(type + " " + name + " = " + value + ";");
    return name;
  }

  String let(ScalarType type, String value) {
    return let(kernel.typeName(type), value);
  }

  /** Writes the function's instructions, and gives the names of its results. */
  List<String> inline(ScalarFunction function, List<String> arguments, List<Access> tables) {
    List<String> values = new ArrayList<>();
    Map<Integer, List<String>> loopStates = new HashMap<>();
    for (Instruction instruction : function.instructions()) {
      List<String> inputs = instruction.inputs().stream().map(values::get).toList();
      ScalarType type = instruction.type();
      values.add(
          switch (instruction.operation()) {
            case Operation.Parameter(int index) -> arguments.get(index);
            case Operation.Constant(long bits) -> kernel.literal(type, bits);
            case Primitive primitive -> {
              ScalarType from = function.instruction(instruction.inputs().getLast()).type();
              yield let(type, kernel.expression(primitive, from, type, inputs));
            }
            case Operation.Call(Routine routine) -> let(type, call(routine, inputs));
            case Operation.RareCall(Routine routine) ->
                guarded(type, inputs.getFirst(), call(routine, inputs.subList(1, inputs.size())));
            case Operation.Loop loop -> {
              loopStates.put(values.size(), loop(loop, inputs, tables));
              yield "0";
            }
            case Operation.LoopResult(int index) ->
                requireNonNull(loopStates.get(instruction.input(0))).get(index);
            case Operation.Fail(Failure failure) ->
                fail(inputs.getFirst(), failure, inputs.subList(1, inputs.size()));
            case Operation.TableAccess access ->
                access(access, type, tables.get(access.table()), inputs);
            case Operation.Invoke _ ->
                throw new DeviceException(
                    "a lambda that runs as plain Java cannot run on a GPU; evaluate it on Device.cpu()");
          });
    }
    return function.results().stream().map(values::get).toList();
  }

  private String call(Routine routine, List<String> arguments) {
    return kernel.routine(routine) + "(" + String.join(", ", arguments) + ")";
  }

  private String guarded(ScalarType type, String guard, String value) {
    return let(type, guard + " ? " + value + " : 0");
  }

  /** The inputs are the guard, the state, and invariants; so are the body's parameters. */
  private List<String> loop(Operation.Loop loop, List<String> inputs, List<Access> tables) {
    ScalarFunction body = loop.body();
    List<String> arguments = new ArrayList<>(inputs);
    for (int i = 0; i <= loop.stateCount(); i++) {
      arguments.set(i, let(body.parameters().get(i), inputs.get(i)));
    }
    block(
        "while (" + arguments.getFirst() + ")",
        () -> {
          // A result may be another part of the state, so all are read before any is assigned.
          List<String> next = new ArrayList<>();
          for (String result : inline(body, arguments, tables)) {
            next.add(let(body.resultTypes().get(next.size()), result));
          }
          for (int i = 0; i < next.size(); i++) {
            line(arguments.get(i) + " = " + next.get(i) + ";");
          }
        });
    return arguments.subList(1, 1 + loop.stateCount());
  }

  /** The code after a check relies on it, so a failure leaves the function. */
  private String fail(String guard, Failure failure, List<String> details) {
    block(
        "if (" + guard + ")",
        () -> {
          block(
              "if (claim(failure, " + kernel.check(failure, details.size()) + "))",
              () -> {
                for (int i = 0; i < details.size(); i++) {
                  line("failure[" + (i + 1) + "] = " + details.get(i) + ";");
                }
              });
          line(leave);
        });
    return "0";
  }

  private String access(
      Operation.TableAccess access, ScalarType type, Access table, List<String> inputs) {
    String guard = inputs.getFirst();
    String buffer = kernel.buffer(table.slot());
    // With the low bits known to be clear, the compiler may drop an access's test of its alignment.
    String start =
        kernel.inBuffer(table).isAligned(type.byteSize())
            ? "(" + kernel.start(table) + " & " + -type.byteSize() + ")"
            : kernel.start(table);
    String offset = let(ScalarType.I64, "(u64) " + start + " + (u64) " + inputs.get(1));
    List<String> values = inputs.subList(2, inputs.size());
    return switch (access) {
      case Operation.Load _ -> guarded(type, guard, load(type, buffer, offset, false));
      case Operation.Store _ -> {
        line("if (" + guard + ") " + store(type, buffer, offset, false, values.getFirst()));
        yield "0";
      }
      case Operation.Atomic atomic -> {
        fail(
            "%s && (%s & %d)".formatted(guard, offset, type.byteSize() - 1),
            Misalignment.OF_ATOMIC,
            List.of());
        yield guarded(type, guard, atomic(atomic.update(), type, buffer + " + " + offset, values));
      }
    };
  }

  private String atomic(AtomicUpdate update, ScalarType type, String address, List<String> values) {
    kernel.requireAtomics(type);
    boolean compares = update == AtomicUpdate.MIN || update == AtomicUpdate.MAX;
    if (type.isFloat() ? (compares || update == AtomicUpdate.ADD) : compares) {
      String function =
          type.isFloat()
              ? "GLOBAL_" + update + "_" + type
              : "atomic" + type.bitSize() + "_" + update;
      return "%s((GLOBAL %s*) (%s), %s)".formatted(function, type, address, values.getFirst());
    }
    String words =
        values.stream()
            .map(value -> Expressions.toBits(type, value))
            .collect(Collectors.joining(", "));
    return Expressions.fromBits(
        type,
        "atomic%d_%s((GLOBAL %s*) (%s), %s)"
            .formatted(type.bitSize(), update, type.unsigned(), address, words));
  }

  static String load(ScalarType type, String buffer, String offset, boolean isAligned) {
    String value =
        (isAligned ? "*(GLOBAL %s*) (%s + %s)" : "load_%s(%s, %s)")
            .formatted(Expressions.typeName(type), buffer, offset);
    return type == ScalarType.BOOL ? "(" + value + " != 0)" : value;
  }

  static String store(
      ScalarType type, String buffer, String offset, boolean isAligned, String value) {
    return (isAligned ? "*(GLOBAL %s*) (%s + %s) = %s;" : "store_%s(%s, %s, %s);")
        .formatted(Expressions.typeName(type), buffer, offset, value);
  }

  private enum Misalignment implements Failure {
    OF_ATOMIC;

    @Override
    public RuntimeException toException(long[] details) {
      return new IllegalArgumentException(
          "an atomic update needs an aligned element, and a field of a packed struct is not one");
    }
  }
}
