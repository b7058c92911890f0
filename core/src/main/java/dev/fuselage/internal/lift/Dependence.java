package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows what each value in the body of a parallel loop is computed from, up to its stores. */
final class Dependence {
  private static final int EVERY_AXIS = -1;

  /** An element: a table, and the {@link Flow#identity} of an offset. */
  record Element(int table, Object offset) {}

  /**
   * What a value comes from. Sets of the loop's axes are bit masks.
   *
   * @param identity equal for values that are sure to be the same
   * @param axes those along which it may vary
   * @param reads the elements that went into it
   * @param index the axis whose index it is, give or take an offset and a cast; or none
   * @param fixedIfTrue the axes along which a condition holds at one index only
   * @param fixedIfFalse those along which it fails at one index only
   */
  record Flow(
      Object identity, int axes, Set<Element> reads, int index, int fixedIfTrue, int fixedIfFalse) {
    static Flow of(Object identity, int axes, boolean isIndex) {
      return new Flow(identity, axes, Set.of(), isIndex ? axes : 0, 0, 0);
    }
  }

  /** A store's inputs. */
  record Store(int table, Flow guard, Flow offset, Flow value) {
    Element element() {
      return new Element(table, offset.identity());
    }
  }

  private final List<Store> stores = new ArrayList<>();

  private Dependence() {}

  /** The function's stores in order, those in its loops too. */
  static List<Store> storesOf(ScalarFunction function, List<Flow> parameters) {
    Dependence dependence = new Dependence();
    dependence.follow(function, parameters);
    return dependence.stores;
  }

  private List<Flow> follow(ScalarFunction function, List<Flow> parameters) {
    List<Flow> flows = new ArrayList<>();
    List<Flow> loopResults = List.of();
    for (Instruction instruction : function.instructions()) {
      List<Flow> inputs = instruction.inputs().stream().map(flows::get).toList();
      if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        loopResults = followLoop(body, inputs);
      } else if (instruction.operation() instanceof Operation.Store(int table)) {
        stores.add(new Store(table, inputs.get(0), inputs.get(1), inputs.get(2)));
      }
      flows.add(
          switch (instruction.operation()) {
            case Operation.Parameter(int index) -> parameters.get(index);
            case Operation.Constant _ -> Flow.of(instruction, 0, false);
            case Operation.LoopResult(int index) -> loopResults.get(index);
            case Operation.Load(int table) -> load(table, inputs.get(1));
            case Operation.Atomic _ -> Flow.of(new Object(), EVERY_AXIS, false);
            case Primitive primitive -> primitive(primitive, instruction.type(), inputs);
            default -> join(inputs);
          });
    }
    return function.results().stream().map(flows::get).toList();
  }

  /** Repeats the body until its state depends on nothing new, and keeps the last pass's stores. */
  private List<Flow> followLoop(ScalarFunction body, List<Flow> inputs) {
    List<Flow> parameters = new ArrayList<>(inputs);
    int stateCount = body.results().size() - 1;
    for (int i = 1; i <= stateCount; i++) {
      parameters.set(i, join(List.of(inputs.get(i))));
    }
    int known = stores.size();
    while (true) {
      stores.subList(known, stores.size()).clear();
      List<Flow> next = follow(body, parameters);
      boolean grew = false;
      for (int i = 1; i <= stateCount; i++) {
        Flow wider = join(List.of(parameters.get(i), next.get(i)));
        grew |= wider.axes() != parameters.get(i).axes();
        parameters.set(i, wider);
      }
      if (!grew) {
        return parameters.subList(1, 1 + stateCount).stream()
            .map(state -> join(List.of(state, next.getFirst())))
            .toList();
      }
    }
  }

  private static Flow load(int table, Flow offset) {
    return new Flow(
        new Object(), offset.axes(), Set.of(new Element(table, offset.identity())), 0, 0, 0);
  }

  private static Flow primitive(Primitive primitive, ScalarType type, List<Flow> inputs) {
    Flow all = join(inputs);
    Flow a = inputs.getFirst();
    Flow b = inputs.getLast();
    int index = (a.index() & ~b.axes()) | (b.index() & ~a.axes());
    return switch (primitive) {
      case CONVERT -> refine(all, type.byteSize() >= Integer.BYTES ? a.index() : 0, 0, 0);
      case ADD, SUB -> refine(all, index, 0, 0);
      case EQUAL -> refine(all, 0, index, 0);
      case NOT_EQUAL -> refine(all, 0, 0, index);
      case NOT ->
          refine(all, 0, /* fixedIfTrue= */ a.fixedIfFalse(), /* fixedIfFalse= */ a.fixedIfTrue());
      case AND ->
          refine(all, 0, a.fixedIfTrue() | b.fixedIfTrue(), a.fixedIfFalse() & b.fixedIfFalse());
      case OR ->
          refine(all, 0, a.fixedIfTrue() & b.fixedIfTrue(), a.fixedIfFalse() | b.fixedIfFalse());
      default -> all;
    };
  }

  private static Flow refine(Flow flow, int index, int fixedIfTrue, int fixedIfFalse) {
    return new Flow(flow.identity(), flow.axes(), flow.reads(), index, fixedIfTrue, fixedIfFalse);
  }

  private static Flow join(List<Flow> inputs) {
    int axes = 0;
    Set<Element> reads = new HashSet<>();
    for (Flow input : inputs) {
      axes |= input.axes();
      reads.addAll(input.reads());
    }
    return new Flow(new Object(), axes, reads, 0, 0, 0);
  }
}
