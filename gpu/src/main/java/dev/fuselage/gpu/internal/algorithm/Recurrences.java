package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** A recursive filter, as a map over the lines whose function loops along a whole one. */
final class Recurrences {
  /** The doubles of a state that is held in registers. A longer one stays in memory. */
  private static final int MOST_HELD = 16;

  private final FunctionBuilder f = new FunctionBuilder();
  private final Value always = f.constant(true);
  private final List<Input> inputs = new ArrayList<>();
  private final List<Access> tables = new ArrayList<>();
  private final int fields;
  private final long[] lines;
  private final Line samples;
  private final Line outputs;
  private final Line state;
  private final Line b;
  private final Line a;

  private Recurrences(Kernel.Call call, Recurrence recurrence) {
    int axis = recurrence.axis();
    int axisOfTaps = recurrence.axisOfTaps(call.reads().getLast().layout().rank());
    this.fields = call.writes().size() / 2;
    this.lines = Shapes.reduced(call.output().layout().shape(), 1L << axis);
    this.samples = new Line(array(call.reads(), 0), axis);
    this.outputs = new Line(array(call.writes(), 0), axis);
    this.state = new Line(array(call.writes(), 1), axis);
    this.b = new Line(array(call.reads(), 2), axisOfTaps);
    this.a = new Line(array(call.reads(), 3), axisOfTaps);
  }

  static void add(Recipe recipe, Kernel.Call call, Recurrence recurrence) {
    Recurrences filter = new Recurrences(call, recurrence);
    long[] stateShape = call.writes().getLast().layout().shape();
    Maps.add(
        recipe,
        Producer.copying(stateShape, filter.array(call.reads(), 1)),
        filter.array(call.writes(), 1));
    Maps.add(recipe, filter.overLines(stateShape[recurrence.axis()]), List.of());
  }

  private Producer overLines(long order) {
    if (order * fields <= MOST_HELD) {
      withStateHeld((int) order);
    } else {
      withStateInMemory();
    }
    ScalarFunction function = f.build(List.of());
    return new Producer(Layout.dense(lines, 1), function, inputs, tables);
  }

  private void withStateHeld(int order) {
    List<Tap> taps = IntStream.rangeClosed(0, order).mapToObj(i -> tap(always, index(i))).toList();
    List<Value> initial = new ArrayList<>();
    for (int i = 0; i < order; i++) {
      initial.addAll(state.load(always, index(i)));
    }
    List<Value> last =
        count(
            always,
            0,
            samples.length,
            initial,
            (turn, delays) -> {
              List<Value> x = samples.load(turn.active, turn.index);
              List<Value> y = taps.getFirst().fed(array(delays, 0), x);
              outputs.store(turn.active, turn.index, y);
              List<Value> next = new ArrayList<>();
              for (int i = 1; i <= order; i++) {
                Tap tap = taps.get(i);
                next.addAll(tap.fedBack(i < order ? tap.fed(array(delays, i), x) : tap.of(x), y));
              }
              return next;
            });
    for (int i = 0; i < order; i++) {
      state.store(always, index(i), array(last, i));
    }
  }

  private void withStateInMemory() {
    count(
        always,
        0,
        samples.length,
        List.of(),
        (turn, none) -> {
          List<Value> x = samples.load(turn.active, turn.index);
          List<Value> y = tap(turn.active, index(0)).fed(state.load(turn.active, index(0)), x);
          outputs.store(turn.active, turn.index, y);
          shift(turn.active, x, y);
          return none;
        });
  }

  private void shift(Value guard, List<Value> x, List<Value> y) {
    count(
        guard,
        1,
        state.length,
        List.of(),
        (turn, none) -> {
          Tap tap = tap(turn.active, turn.index);
          List<Value> fed = tap.fed(state.load(turn.active, turn.index), x);
          state.store(turn.active, turn.index.sub(1), tap.fedBack(fed, y));
          return none;
        });
    Tap last = tap(guard, state.length);
    state.store(guard, state.length.sub(1), last.fedBack(last.of(x), y));
  }

  /**
   * A loop from {@code first} up to a greater {@code end}, which hands values from turn to turn.
   */
  private List<Value> count(
      Value guard,
      int first,
      Value end,
      List<Value> initial,
      BiFunction<Turn, List<Value>, List<Value>> body) {
    List<Value> last =
        f.loop(
            guard,
            Lists.concat(initial, List.of(index(first))),
            (active, now) -> {
              Value next = now.getLast().add(1);
              List<Value> handed =
                  body.apply(new Turn(active, now.getLast()), now.subList(0, initial.size()));
              return new FunctionBuilder.Next(next.lt(end), Lists.concat(handed, List.of(next)));
            });
    return last.subList(0, initial.size());
  }

  private Tap tap(Value guard, Value delay) {
    return new Tap(b.load(guard, delay), a.load(guard, delay));
  }

  private Value index(long value) {
    return f.constant(ScalarType.I64, value);
  }

  private Value argument(Input input) {
    inputs.add(input);
    return f.parameter(input.type());
  }

  /** The fields of one of several arrays, or numbers. */
  private <T> List<T> array(List<T> all, int number) {
    return all.subList(number * fields, (number + 1) * fields);
  }

  private record Turn(Value active, Value index) {}

  /** The coefficients of one delay. */
  private record Tap(List<Value> b, List<Value> a) {
    List<Value> of(List<Value> x) {
      return times(b, x);
    }

    List<Value> fed(List<Value> delay, List<Value> x) {
      return eachField(delay, of(x), Value::add);
    }

    List<Value> fedBack(List<Value> sum, List<Value> y) {
      return eachField(sum, times(a, y), Value::sub);
    }

    private static List<Value> times(List<Value> p, List<Value> q) {
      List<Value> alike = eachField(p, q, Value::mul);
      if (alike.size() == 1) {
        return alike;
      }
      List<Value> crossed = eachField(p, q.reversed(), Value::mul);
      return List.of(alike.get(0).sub(alike.get(1)), crossed.get(0).add(crossed.get(1)));
    }

    private static List<Value> eachField(
        List<Value> p, List<Value> q, BinaryOperator<Value> operator) {
      return IntStream.range(0, p.size())
          .mapToObj(i -> operator.apply(p.get(i), q.get(i)))
          .toList();
    }
  }

  /** A work-item's line of an array, whose fields become tables. A vector is one for all. */
  private final class Line {
    private final int table = tables.size();
    private final Value start;
    private final Value step;
    final Value length;

    Line(List<Access> array, int axis) {
      tables.addAll(array);
      Layout layout = array.getFirst().layout();
      this.start =
          layout.rank() == 1
              ? index(0)
              : argument(new Input.Position(new Layout(lines, layout.strides(), 0)));
      this.step = argument(new Input.Scalar(ScalarType.I64, layout.stride(axis)));
      this.length = argument(new Input.Scalar(ScalarType.I64, layout.extent(axis)));
    }

    List<Value> load(Value guard, Value index) {
      return IntStream.range(table, table + fields)
          .mapToObj(field -> f.load(guard, field, ScalarType.F64, start.add(index.mul(step))))
          .toList();
    }

    void store(Value guard, Value index, List<Value> number) {
      for (int field = 0; field < fields; field++) {
        f.store(guard, table + field, start.add(index.mul(step)), number.get(field));
      }
    }
  }
}
