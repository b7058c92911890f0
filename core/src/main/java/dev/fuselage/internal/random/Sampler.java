package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.Arithmetic;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The scalar functions of one distribution. Each takes the key's two words, the position, and then
 * the parameters.
 *
 * <p>Parameters are operands, so another value needs no new code. But where they are plain numbers,
 * the rules and the choices of algorithm are settled at the call. The function that is left has the
 * same results, and none of the arms that it would not take.
 */
final class Sampler {
  private static final int LEADING = 3;

  private final Distribution distribution;
  private final List<ScalarType> types = new ArrayList<>(Collections.nCopies(LEADING, I64));
  private final int ruleCount;
  private final DType dtype;

  /** Whether each rule is broken, and then the test of each regime. */
  private final ScalarFunction tests;

  /** Of the parameters alone. It fails where a rule is broken. */
  private final ScalarFunction check;

  /** A bit for each of the tests: those that are settled, and those of them that hold. */
  record Outcomes(int settled, int holding) {
    static final Outcomes OPEN = new Outcomes(0, 0);
    static final Outcomes ALL_HOLD = new Outcomes(-1, -1);

    boolean isSettled(int test) {
      return (settled >> test & 1) != 0;
    }

    boolean holds(int test) {
      return (holding >> test & 1) != 0;
    }
  }

  private Sampler(Distribution distribution) {
    this.distribution = distribution;
    distribution.parameters().forEach(parameter -> types.add(DTypes.scalar(parameter.dtype())));
    List<Rule> rules = distribution.rules();
    this.ruleCount = rules.size();

    FunctionBuilder builder = new FunctionBuilder();
    List<Value> x = builder.parameters(types);
    List<Value> conditions = new ArrayList<>();
    rules.forEach(rule -> conditions.add(rule.isBroken().apply(x.subList(LEADING, x.size()))));
    Value drawn =
        draw(
            x,
            condition -> {
              conditions.add(condition);
              return condition;
            });
    this.dtype = DTypes.of(drawn.type());
    this.tests = builder.build(conditions);
    this.check =
        ScalarFunction.of(
            types.subList(LEADING, types.size()),
            (f, parameters) -> {
              rules.forEach(rule -> rule.enforce(f.constant(true), parameters));
              return List.of(f.constant(true));
            });
  }

  static Sampler of(Distribution distribution) {
    return Functions.cached(List.of("sampler", distribution), () -> new Sampler(distribution));
  }

  DType dtype() {
    return dtype;
  }

  ScalarFunction check() {
    return check;
  }

  /** Evaluates the tests that depend only on arguments whose one value is known. */
  Outcomes settle(List<NdArray> arguments) {
    int size = tests.instructions().size();
    long[] bits = new long[size];
    boolean[] isKnown = new boolean[size];
    for (int i = 0; i < size; i++) {
      Instruction instruction = tests.instruction(i);
      OptionalLong value =
          switch (instruction.operation()) {
            case Operation.Constant(long constant) -> OptionalLong.of(constant);
            case Operation.Parameter(int index) when index >= LEADING ->
                ArrayHandle.of(arguments.get(index - LEADING)).constantBits();
            case Primitive primitive -> fold(primitive, instruction, bits, isKnown);
            default -> OptionalLong.empty();
          };
      isKnown[i] = value.isPresent();
      bits[i] = value.orElse(0);
    }
    int settled = 0;
    int holding = 0;
    for (int test = 0; test < tests.results().size(); test++) {
      int result = tests.results().get(test);
      settled |= isKnown[result] ? 1 << test : 0;
      holding |= bits[result] != 0 ? 1 << test : 0;
    }
    return new Outcomes(settled, holding);
  }

  /** Whether the outcomes show that no rule is broken. */
  boolean isValid(Outcomes outcomes) {
    int rules = (1 << ruleCount) - 1;
    return (outcomes.settled() & ~outcomes.holding() & rules) == rules;
  }

  /** The draw, for arguments that have these outcomes. */
  ScalarFunction function(Outcomes outcomes, boolean enforcesRules) {
    return Functions.cached(
        List.of("sample", distribution, outcomes, enforcesRules),
        () ->
            ScalarFunction.of(
                types,
                (f, x) -> {
                  if (enforcesRules) {
                    f.inline(check, x.subList(LEADING, x.size()));
                  }
                  Iterator<Integer> order = IntStream.range(ruleCount, Integer.SIZE).iterator();
                  return List.of(
                      draw(
                          x,
                          condition -> {
                            int test = order.next();
                            return outcomes.isSettled(test)
                                ? f.constant(outcomes.holds(test))
                                : condition;
                          }));
                }));
  }

  private Value draw(List<Value> x, UnaryOperator<Value> regimes) {
    return distribution.draw(
        new Draws(x.get(0), x.get(1)), x.get(2), x.subList(LEADING, x.size()), regimes);
  }

  private OptionalLong fold(
      Primitive primitive, Instruction instruction, long[] bits, boolean[] isKnown) {
    if (primitive == Primitive.SELECT && isKnown[instruction.input(0)]) {
      int chosen = instruction.input(bits[instruction.input(0)] != 0 ? 1 : 2);
      return isKnown[chosen] ? OptionalLong.of(bits[chosen]) : OptionalLong.empty();
    }
    long[] inputs = new long[instruction.inputs().size()];
    for (int i = 0; i < inputs.length; i++) {
      if (!isKnown[instruction.input(i)]) {
        return OptionalLong.empty();
      }
      inputs[i] = bits[instruction.input(i)];
    }
    ScalarType from = tests.instruction(instruction.inputs().getLast()).type();
    return OptionalLong.of(Arithmetic.apply(primitive, from, instruction.type(), inputs));
  }
}
