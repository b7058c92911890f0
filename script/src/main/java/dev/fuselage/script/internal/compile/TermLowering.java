package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.numpy.RealScalars;
import dev.fuselage.script.internal.run.Invocation;
import dev.fuselage.script.internal.run.Term;
import dev.fuselage.script.internal.run.Variable;
import dev.fuselage.script.internal.syntax.Expression.Container;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lowers expressions. Their instructions write to temporaries alone. */
final class TermLowering {
  private final Activation activation;
  private final Graph graph;
  private final Pending pending;

  /** The effects of a statement's earlier targets, which later ones see before they are made. */
  static final class Pending {
    private final Map<Integer, Operand> values = new HashMap<>();
    private boolean hasStored;

    void assign(Operand.Register variable, Operand value) {
      values.put(variable.number(), value);
    }

    void store() {
      hasStored = true;
    }

    boolean isEmpty() {
      return values.isEmpty() && !hasStored;
    }
  }

  TermLowering(Activation activation) {
    this(activation, new Pending());
  }

  TermLowering(Activation activation, Pending pending) {
    this.activation = activation;
    this.graph = activation.graph();
    this.pending = pending;
  }

  boolean hasPendingEffects() {
    return !pending.isEmpty();
  }

  /** Refuses to turn an array into a scalar while a store to it may be pending. */
  void requireSettledArrays() {
    if (pending.hasStored) {
      throw new Refusal(Rules.READ_AFTER_STORE);
    }
  }

  Operand lower(Term term) {
    return switch (term) {
      case Term.Constant constant -> constant(constant.value());
      case Variable variable -> {
        Operand.Register register = activation.read(variable);
        yield pending.values.getOrDefault(register.number(), register);
      }
      case Term.Arithmetic chain -> arithmetic(chain);
      case Term.Comparison chain -> comparison(chain);
      case Term.Prefix prefix ->
          graph.compute(Rules.of(prefix.operator()), lower(prefix.operand()));
      case Term.Not not -> graph.compute(Rules.NOT, lower(not.operand()));
      case Term.ShortCircuit chain -> shortCircuit(chain);
      case Term.Conditional choice -> conditional(choice);
      case Term.Subscript access ->
          shapeOwner(access.owner()) instanceof Term array
              ? graph.compute(Rules.EXTENT, lower(array), lower(access.key()))
              : item(select(access, true));
      case Term.Attribute access -> attribute(access);
      case Invocation call -> new CallLowering(activation, this).lower(call);

      case Term.Display _ -> throw new Refusal("makes a tuple, a list or a dict");
      default -> throw new Refusal("has a comprehension, a function, a star or an f-string");
    };
  }

  /** The items of a value that is unpacked into so many. */
  List<Operand> lowerItems(Term term, int count) {
    List<Operand> items = new ArrayList<>();
    if (term instanceof Term.Display display && display.container() != Container.DICT) {
      for (Term item : display.items().terms()) {
        items.add(lower(item));
      }
    } else if (term instanceof Invocation call) {
      items.addAll(new CallLowering(activation, this).lowerItems(call, count));
    } else if (shapeOwner(term) instanceof Term owner) {
      Operand array = graph.compute(Rules.WITH_RANK, lower(owner), Operand.Constant.of(count));
      for (int axis = 0; axis < count; axis++) {
        items.add(graph.compute(Rules.EXTENT, array, Operand.Constant.of(axis)));
      }
    } else {
      items.addAll(unpack(lower(term), count));
    }
    if (items.size() != count) {
      throw new Refusal("unpacks the wrong number of items");
    }
    return items;
  }

  /** The parts of an array along its first axis, of which there must be so many. */
  List<Operand> unpack(Operand array, int count) {
    graph.compute(
        Rules.EQUAL_LENGTH,
        graph.compute(Rules.EXTENT, array, Operand.Constant.of(0)),
        Operand.Constant.of(count));
    List<Operand> items = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      items.add(item(array, Operand.Constant.of(i)));
    }
    return items;
  }

  /** Jumps if the truth of the condition is {@code when}. */
  void jumpIf(Term condition, boolean when, Instruction.Mark to) {
    if (condition instanceof Term.Not not) {
      jumpIf(not.operand(), !when, to);
    } else if (condition instanceof Term.ShortCircuit chain) {
      Instruction.Mark past = new Instruction.Mark();
      Term[] operands = chain.operands();
      for (int i = 0; i < operands.length - 1; i++) {
        jumpIf(operands[i], chain.stopsAt(), chain.stopsAt() == when ? to : past);
      }
      jumpIf(operands[operands.length - 1], when, to);
      graph.bind(past);
    } else {
      graph.add(new Instruction.Branch(lower(condition), when, to));
    }
  }

  /** The part that a subscript names, or if it {@code mayGather} perhaps a copy of elements. */
  Operand select(Term.Subscript access, boolean mayGather) {
    List<Term> key =
        access.key() instanceof Term.Display display && display.container() == Container.TUPLE
            ? display.items().terms()
            : List.of(access.key());
    if (key.isEmpty()) {
      throw new Refusal("indexes with an empty tuple");
    }
    List<Operand> operands = new ArrayList<>(List.of(lower(access.owner())));
    int sliced = Subscripts.NO_SLICE;
    for (int position = 0; position < key.size(); position++) {
      if (!(bounds(key.get(position)) instanceof List<Term> bounds)) {
        operands.add(index(key.get(position)));
      } else if (sliced == Subscripts.NO_SLICE) {
        sliced = position;
        for (Term bound : bounds) {
          operands.add(
              isNone(bound)
                  ? Operand.Constant.of(Line.OMITTED)
                  : graph.compute(Subscripts.BOUND, lower(bound)));
        }
      } else {
        throw new Refusal(LineRules.SEVERAL_AXES);
      }
    }
    return graph.compute(new Subscripts(sliced, mayGather), operands.toArray(new Operand[0]));
  }

  /** {@code array[index]}. */
  Operand item(Operand array, Operand index) {
    return item(graph.compute(new Subscripts(Subscripts.NO_SLICE, false), array, index));
  }

  static Operand constant(Object value) {
    if (!(value instanceof PyObject) && RealScalars.typeOf(value) instanceof ElementType type) {
      return new Operand.Constant(type, RealScalars.bits(value));
    }
    throw new Refusal("uses ".concat(Type.describe(value)));
  }

  /** In {@code a[i + 1]}, the check of the bounds also catches an overflow. */
  private Operand index(Term index) {
    if (index instanceof Term.Arithmetic chain
        && chain.links().length == 1
        && chain.links()[0].operand() instanceof Term.Constant constant
        && constant.value() instanceof Long distance
        && distance == distance.intValue()) {
      Operator operator = chain.links()[0].operator();
      if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
        return graph.compute(Rules.wrapping(operator), lower(chain.first()), lower(constant));
      }
    }
    return lower(index);
  }

  private Operand item(Operand view) {
    return graph.compute(pending.hasStored ? Rules.ITEM_AFTER_STORE : Rules.ITEM, view);
  }

  private Operand arithmetic(Term.Arithmetic chain) {
    Operand value = lower(chain.first());
    for (Term.Link link : chain.links()) {
      if (link.operator() == Operator.MATMUL) {
        requireSettledArrays();
      }
      value = graph.compute(Rules.of(link.operator()), value, lower(link.operand()));
    }
    return value;
  }

  private Operand comparison(Term.Comparison chain) {
    Term.Link[] links = chain.links();
    Operand left = lower(chain.first());
    if (links.length == 1) {
      Operator operator = links[0].operator();
      boolean testsForNone =
          (operator == Operator.IS || operator == Operator.IS_NOT) && isNone(links[0].operand());
      if (!testsForNone) {
        return graph.compute(Rules.of(operator), left, lower(links[0].operand()));
      }
      graph.compute(Rules.SAME, left); // which refuses None
      return constant(operator == Operator.IS_NOT);
    }
    Operand.Register result = graph.temporary();
    Instruction.Mark end = new Instruction.Mark();
    for (int i = 0; i < links.length; i++) {
      if (i > 0) {
        graph.add(new Instruction.Branch(result, false, end));
      }
      Operand right = lower(links[i].operand());
      graph.move(result, graph.compute(Rules.of(links[i].operator()), left, right));
      left = right;
    }
    graph.bind(end);
    return result;
  }

  private Operand shortCircuit(Term.ShortCircuit chain) {
    Operand.Register result = graph.temporary();
    Instruction.Mark end = new Instruction.Mark();
    for (int i = 0; i < chain.operands().length; i++) {
      if (i > 0) {
        graph.add(new Instruction.Branch(result, chain.stopsAt(), end));
      }
      graph.move(result, lower(chain.operands()[i]));
    }
    graph.bind(end);
    return result;
  }

  private Operand conditional(Term.Conditional choice) {
    Operand.Register result = graph.temporary();
    Instruction.Mark otherwise = new Instruction.Mark();
    Instruction.Mark end = new Instruction.Mark();
    jumpIf(choice.condition(), false, otherwise);
    graph.move(result, lower(choice.then()));
    graph.add(new Instruction.Goto(end));
    graph.bind(otherwise);
    graph.move(result, lower(choice.otherwise()));
    graph.bind(end);
    return result;
  }

  private Operand attribute(Term.Attribute access) {
    if (new Callees(activation).known(access) instanceof Object member) {
      return constant(member);
    }
    if (activation.named(access) instanceof Variable member) {
      return graph.variable(member);
    }
    return switch (access.name()) {
      case "size" -> graph.compute(Rules.SIZE, lower(access.owner()));
      case "ndim" -> graph.compute(Rules.RANK, lower(access.owner()));
      default -> throw new Refusal("uses the attribute ".concat(access.name()));
    };
  }

  /** The start, stop and step of a slice, or null for any other term. */
  private static @Nullable List<Term> bounds(Term term) {
    if (term instanceof Term.Constant(Slice slice, Position at)) {
      return List.of(
          new Term.Constant(slice.start(), at),
          new Term.Constant(slice.stop(), at),
          new Term.Constant(slice.step(), at));
    }
    return term instanceof Term.Slicing slice
        ? List.of(slice.start(), slice.stop(), slice.step())
        : null;
  }

  private static boolean isNone(Term term) {
    return term instanceof Term.Constant constant && constant.value() == Singleton.NONE;
  }

  /** The {@code a} of {@code a.shape}, or null for any other term. */
  private static @Nullable Term shapeOwner(Term term) {
    return term instanceof Term.Attribute access && access.name().equals("shape")
        ? access.owner()
        : null;
  }
}
