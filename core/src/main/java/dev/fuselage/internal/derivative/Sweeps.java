package dev.fuselage.internal.derivative;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Differentiates a scalar function at some arguments, inside a function that is being built. Null
 * stands for a derivative that is zero everywhere. Pass the finished function to {@link
 * LoopPruning}.
 *
 * {@snippet :
 * // The slope of a function of one float64.
 * ScalarFunction.of(function.parameters(), (f, x) -> {
 *   BitSet first = BitSet.valueOf(new long[] {1});
 *   return new Sweeps(f, function, x).reverse(List.of(x.getFirst().like(1)), first);
 * });
 * }
 */
public final class Sweeps {
  private final FunctionBuilder builder;
  private final ScalarFunction function;
  private final List<Value> arguments;
  private List<Value> knownResults = List.of();
  private ChainRule chain = new ChainRule(false);

  /** A function's results, and the tangent of each. */
  public record Dual(List<Value> results, List<@Nullable Value> tangents) {}

  public Sweeps(FunctionBuilder builder, ScalarFunction function, List<Value> arguments) {
    this.builder = builder;
    this.function = function.asWritten();
    this.arguments = arguments;
  }

  /** Uses these for the function's results, so that a slope such as exp's computes nothing. */
  public Sweeps knowing(List<Value> results) {
    knownResults = results;
    return this;
  }

  /** Whether the given derivatives may hold zeros that must win over infinite and NaN slopes. */
  public Sweeps masked(boolean isMasked) {
    chain = new ChainRule(isMasked);
    return this;
  }

  /**
   * Forward mode, from a tangent for each argument.
   *
   * @throws NotDifferentiableException if that of a float result is unknown
   */
  public Dual forward(List<@Nullable Value> tangents) {
    BitSet varying = new BitSet();
    for (int index = 0; index < tangents.size(); index++) {
      varying.set(index, tangents.get(index) != null);
    }
    return forward(Activity.of(function, varying, new BitSet()), tangents, same -> same);
  }

  /**
   * The same where tables vary too. What the function adds to a table is left out, and the tangent
   * of that is added to the table's tangent.
   *
   * @param tangentTables the number of a table's tangent, which has the same strides
   */
  public Dual forward(
      Activity activity, List<@Nullable Value> tangents, IntUnaryOperator tangentTables) {
    activity.requireRuleOfAdditions();
    for (int result = 0; result < function.results().size(); result++) {
      if (function.resultTypes().get(result).isFloat()) {
        activity.requireRule(result);
      }
    }
    return forward(new ForwardSweep(chain, tangentTables), activity, tangents);
  }

  /**
   * The same where only tables vary, whose tangents lie in some other way. A tangent that is
   * unknown is null, so the caller must know that it needs none of those.
   */
  public Dual forward(Activity activity, LoadSource loads) {
    return forward(
        new ForwardSweep(chain, same -> same, loads),
        activity,
        Collections.nCopies(arguments.size(), null));
  }

  private Dual forward(ForwardSweep sweep, Activity activity, List<@Nullable Value> tangents) {
    Primals primals = primalsOf(activity);
    List<@Nullable Differential> ofResults =
        sweep
            .through(primals, List.of(new ForwardSweep.Direction(activity, wrapped(tangents))))
            .getFirst();
    return new Dual(primals.results(), unwrapped(ofResults, function.resultTypes()));
  }

  /**
   * Reverse mode: the cotangent of each argument, from one for each result. Those that are not
   * wanted are null.
   *
   * @throws NotDifferentiableException if a result that has a cotangent has no derivative
   */
  public List<@Nullable Value> reverse(List<@Nullable Value> cotangents, BitSet wanted) {
    return reverse(Activity.of(function, wanted, new BitSet()), cotangents, LoadSink.NONE);
  }

  /** The same where tables vary too. */
  public List<@Nullable Value> reverse(
      Activity activity, List<@Nullable Value> cotangents, LoadSink sink) {
    for (int result = 0; result < cotangents.size(); result++) {
      if (cotangents.get(result) != null) {
        activity.requireRule(result);
      }
    }
    // A masked product hands its factor's zeros on to the cotangent of its slope.
    ChainRule rule = MaskedProducts.factorsIn(function).isEmpty() ? chain : new ChainRule(true);
    List<Integer> active =
        IntStream.range(0, arguments.size()).filter(activity::isParameterActive).boxed().toList();
    if (isCheaperForwards(activity, active.size())) {
      Jacobian jacobian = new Jacobian(arguments, active);
      List<List<@Nullable Differential>> tangents =
          ForwardSweep.PLAIN.through(primalsOf(activity), jacobian.directions(activity::from));
      return unwrapped(
          jacobian.pullBack(rule, wrapped(cotangents), tangents), function.parameters());
    }
    ReverseSweep.Context context = new ReverseSweep.Context(rule, sink, false);
    Activity hoisted = SteadyLoads.hoisted(activity);
    return unwrapped(
        new ReverseSweep(context, hoisted, primalsOf(hoisted)).pullBack(wrapped(cotangents)),
        function.parameters());
  }

  /** Whether a few parameters spread to more inputs of a loop. */
  private boolean isCheaperForwards(Activity activity, int parameterCount) {
    return !activity.loads()
        && parameterCount <= Jacobian.MOST_INPUTS
        && function.instructions().stream()
            .filter(instruction -> instruction.operation() instanceof Operation.Loop)
            .anyMatch(loop -> activity.activeInputsOf(loop).size() > parameterCount);
  }

  private Primals primalsOf(Activity activity) {
    return new Primals(builder, activity.function(), arguments).knowing(knownResults);
  }

  private static List<@Nullable Differential> wrapped(List<@Nullable Value> values) {
    List<@Nullable Differential> differentials = new ArrayList<>();
    for (Value value : values) {
      differentials.add(value == null ? null : Differential.of(value));
    }
    return differentials;
  }

  private static List<@Nullable Value> unwrapped(
      List<@Nullable Differential> differentials, List<ScalarType> types) {
    List<@Nullable Value> values = new ArrayList<>();
    for (Differential differential : differentials) {
      values.add(differential == null ? null : differential.value().to(types.get(values.size())));
    }
    return values;
  }
}
