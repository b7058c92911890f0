package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * Builds the function of one lane of a {@link FusedLoop}, by inlining the whole step. Every view
 * that it handles has the lanes' shape.
 */
final class LaneFunction {
  /** In instructions. */
  private static final int MOST_WEIGHT = 1024;

  /** The longest chain of operations, as inlining recurses along it. */
  private static final int DEEPEST = 160;

  private static final int MOST_INPUTS = 256;
  private static final long MOST_WRITTEN_OUT = Threshold.LOOP_WRITTEN_OUT.value();

  private final PlacedLoop loop;
  private final long steps;
  private final long[] lanes;
  private final LongPredicate roundsOnce;
  private final FunctionBuilder function = new FunctionBuilder();
  private final List<Value> state = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();
  private final Map<Access, Integer> tables = new LinkedHashMap<>();
  private final Map<Object, Value> known = new HashMap<>();
  private final Map<Elements, List<Value>> inlined = new HashMap<>();
  private final Map<Node, Definition> maps = new IdentityHashMap<>();
  private int weight;
  private int depth;

  /** Set while places are computed, which should fold to constants wherever they can. */
  private boolean wantsLiterals;

  private record Elements(Node node, Layout positions) {}

  /** Says that the lanes read one another, or that a lane's function would be too large. */
  static final class Entangled extends RuntimeException {
    private static final long serialVersionUID = 1;

    Entangled() {
      super(null, null, false, false);
    }
  }

  LaneFunction(
      PlacedLoop loop, long steps, long[] lanes, List<View> carried, LongPredicate roundsOnce) {
    this.loop = loop;
    this.steps = steps;
    this.lanes = lanes;
    this.roundsOnce = roundsOnce;
    for (View view : carried) {
      state.add(function.parameter(view.type()));
      known.put(view, state.getLast());
    }
  }

  static void require(boolean isSeparable) {
    if (!isSeparable) {
      throw new Entangled();
    }
  }

  /** Where each element starts, in C order. */
  static LongStream offsetsOf(Layout layout) {
    return layout.size() == 0
        ? LongStream.empty()
        : LongStream.range(0, layout.size()).map(new Batch(layout, 0)::offsetOf);
  }

  /** The producer that takes its inputs and then the state, and returns these. */
  Producer build(List<View> results) {
    ScalarFunction stateFirst = function.build(results.stream().map(this::valueOf).toList());
    List<ScalarType> types = new ArrayList<>(stateFirst.parameters());
    Collections.rotate(types, -state.size());
    ScalarFunction stateLast =
        ScalarFunction.of(
            types,
            (f, given) -> {
              List<Value> arguments = new ArrayList<>(given);
              Collections.rotate(arguments, state.size());
              return f.inline(stateFirst, arguments);
            });
    Layout space = Layout.dense(Shapes.stacked(steps, lanes), 1);
    return new Producer(space, stateLast, inputs, List.copyOf(tables.keySet()));
  }

  private Value valueOf(View view) {
    Value value = known.get(view);
    if (value == null) {
      require(++depth <= DEEPEST);
      value = compute(view);
      depth--;
      known.put(view, value);
    }
    return value;
  }

  private Value compute(View view) {
    Node node = view.node();
    if (loop.memories().get(node) instanceof PlacedLoop.Memory memory) {
      return load(
          new Access(memory.slot(), view.type(), view.layout().stacked(steps, memory.perStep())));
    }
    int field = view.field();
    require(field >= 0);
    if (node == loop.number()) {
      return number();
    }
    Layout positions = Inlining.positions(view);
    return switch (maps.computeIfAbsent(node, _ -> SmallWork.asMap(node, roundsOnce))) {
      case Definition.Constant(long bits) ->
          wantsLiterals && !view.type().isFloat()
              ? function.fromBits(view.type(), bits)
              : parameter(new Input.Scalar(view.type(), bits));
      case Definition.Positions _ ->
          positions.distinctSize() == 1
              ? function.constant(ScalarType.I64, positions.offset())
              : load(new Input.Position(positions.stacked(steps, 0)));
      case Definition.Map map ->
          fieldsOf(node, positions, () -> apply(map, positions, List.of())).get(field);
      case Definition.AddAt adds -> {
        require(lanes.length == 0);
        yield fieldsOf(node, adds.space(), () -> added(adds)).get((int) positions.offset());
      }
      case Definition.Scatter scatter ->
          fieldsOf(node, positions, () -> scattered(scatter, node, positions)).get(field);
      case Definition.Assemble assemble -> {
        addWeight(1);
        View source = SmallWork.sourceIn(assemble, view);
        yield valueOf(source);
      }
      default -> throw new Entangled();
    };
  }

  private List<Value> fieldsOf(Node node, Layout positions, Supplier<List<Value>> computation) {
    Elements elements = new Elements(node, positions);
    List<Value> fields = inlined.get(elements);
    if (fields == null) {
      fields = computation.get();
      inlined.put(elements, fields);
    }
    return fields;
  }

  /** All the elements of a few sums. */
  private List<Value> added(Definition.AddAt adds) {
    long size = adds.zeros().layout().size();
    require(size <= MOST_WRITTEN_OUT && adds.space().size() <= MOST_WRITTEN_OUT);
    List<Value> sums =
        new ArrayList<>(Collections.nCopies((int) size, function.fromBits(adds.zeros().type(), 0)));
    Definition.Map map =
        new Definition.Map(adds.space(), adds.function(), adds.operands(), adds.tables());
    for (long position = 0; position < adds.space().size(); position++) {
      apply(map, inEveryLane(position), sums);
    }
    return sums;
  }

  /** Takes the guard, the offset and the value of an addition. */
  private Value addTo(List<Value> sums, List<Value> operands) {
    Value term = operands.get(2);
    for (int i = 0; i < sums.size(); i++) {
      Value isHere = operands.get(0).and(operands.get(1).eq((long) i * term.type().byteSize()));
      if (!isHere.is(0)) {
        addWeight(isHere.isConstant() ? 1 : 4);
        sums.set(i, isHere.select(sums.get(i).add(term), sums.get(i)));
      }
    }
    return term;
  }

  /** The table after the map's own, if its function adds to one, is {@code sums}. */
  private List<Value> apply(Definition.Map map, Layout positions, List<Value> sums) {
    ScalarFunction applied = map.function();
    BitSet moving = new BitSet();
    for (int table = 0; table < map.tables().size(); table++) {
      PlacedLoop.Memory memory = loop.memories().get(map.tables().get(table).node());
      moving.set(table, memory == null || memory.perStep() != 0);
    }
    moving.set(map.tables().size(), applied.writes());
    addWeight(1);
    List<Value> arguments = valuesAt(map.operands(), positions, !moving.isEmpty());
    List<Value> values = new ArrayList<>();
    for (Instruction instruction : applied.instructions()) {
      List<Value> operands = instruction.inputs().stream().map(values::get).toList();
      Value value;
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        value = arguments.get(index);
      } else if (instruction.operation() instanceof Operation.Atomic) {
        value = addTo(sums, operands);
      } else if (instruction.touches(moving)) {
        require(instruction.operation() instanceof Operation.Load);
        View table = map.tables().get(((Operation.Load) instruction.operation()).table());
        value = lookUp(table, operands.get(0), operands.get(1));
      } else {
        value =
            function.copy(
                instruction,
                operands,
                function.constant(true),
                table -> numberOf(map.tables().get(table)));
        addWeight(value.isConstant() ? 0 : 1);
      }
      values.add(value);
    }
    return applied.results().stream().map(values::get).toList();
  }

  /** Reads a table that changes from step to step. One that is computed has no memory. */
  private Value lookUp(View table, Value guard, Value offset) {
    if (loop.memories().get(table.node()) instanceof PlacedLoop.Memory memory) {
      // A device takes the first step's table for a sample of how all are aligned.
      require(memory.perStep() % table.type().byteSize() == 0);
      Value perStep = parameter(new Input.Scalar(ScalarType.I64, memory.perStep()));
      return function.load(guard, numberOf(table), table.type(), offset.add(number().mul(perStep)));
    }
    Layout distinct = table.layout().withoutRepeats();
    require(distinct.size() <= MOST_WRITTEN_OUT);
    Value found = function.fromBits(table.type(), 0);
    for (long at : offsetsOf(distinct).toArray()) {
      Value isHere = offset.eq(at - distinct.offset());
      if (!isHere.is(0)) {
        addWeight(isHere.isConstant() ? 0 : 2);
        found = isHere.select(valueOf(table.with(inEveryLane(at))), found);
      }
    }
    return found;
  }

  /** One element of a scatter, as a choice for each value that may land on it. */
  private List<Value> scattered(Definition.Scatter scatter, Node node, Layout positions) {
    long count = scatter.offsets().layout().size();
    Combiner combiner = scatter.combiner();
    require(lanes.length == 0 && count <= MOST_WRITTEN_OUT);
    List<Value> element = valuesAt(scatter.initial(), positions, false);
    for (long position = 0; position < count; position++) {
      Layout at = inEveryLane(position);
      Value offset = valuesAt(List.of(scatter.offsets()), at, true).getFirst();
      Value isHere = offset.eq(positions.offset() * node.element().byteSize());
      if (!isHere.is(0)) {
        List<Value> written = valuesAt(scatter.values(), at, false);
        if (combiner != null) {
          written =
              function.inline(combiner.function(), Lists.concat(element, written), isHere, t -> t);
        }
        addWeight(1 + written.size());
        for (int i = 0; i < written.size(); i++) {
          element.set(i, isHere.select(written.get(i), element.get(i)));
        }
      }
    }
    return element;
  }

  /** The values of some views at positions that count in C order through their shape. */
  private List<Value> valuesAt(List<View> views, Layout positions, boolean arePlaces) {
    boolean before = wantsLiterals;
    wantsLiterals |= arePlaces && lanes.length == 0;
    List<Value> values = new ArrayList<>(views.size());
    for (View view : views) {
      Layout layout = view.layout().through(positions);
      if (layout == null) {
        throw new Entangled();
      }
      values.add(valueOf(view.with(layout)));
    }
    wantsLiterals = before;
    return values;
  }

  private Layout inEveryLane(long offset) {
    return Layout.SCALAR.shifted(offset).broadcastTo(lanes);
  }

  private Value number() {
    return load(new Input.Position(inEveryLane(0).stacked(steps, 1)));
  }

  private int numberOf(View table) {
    int slot = Objects.requireNonNull(loop.memories().get(table.node())).slot();
    return tables.computeIfAbsent(
        new Access(slot, table.type(), table.layout()), _ -> tables.size());
  }

  /** A layout takes no note of the stride of a single step, but this must. */
  private Value load(Input input) {
    return known.computeIfAbsent(
        List.of(input, Nest.layoutOf(input).stride(0)), _ -> parameter(input));
  }

  private Value parameter(Input input) {
    inputs.add(input);
    require(inputs.size() <= MOST_INPUTS);
    return function.parameter(input.type());
  }

  private void addWeight(int more) {
    weight += more;
    require(weight <= MOST_WEIGHT);
  }
}
