package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.run.Closure;
import dev.fuselage.script.internal.run.Definition;
import dev.fuselage.script.internal.run.Invocation;
import dev.fuselage.script.internal.run.Term;
import dev.fuselage.script.internal.run.Variable;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers calls: built-ins become instructions, and a script's own functions are inlined. */
final class CallLowering {
  private static final int DEEPEST_INLINING = 16;

  private final Activation activation;
  private final Graph graph;
  private final TermLowering terms;

  CallLowering(Activation activation, TermLowering terms) {
    this.activation = activation;
    this.graph = activation.graph();
    this.terms = terms;
  }

  Operand lower(Invocation call) {
    if (scriptFunction(call) instanceof Variable variable) {
      return inline(call, variable, 1, false).getFirst();
    }
    Object callee = call.keywords().isEmpty() ? new Callees(activation).known(call.callee()) : null;
    int count = call.positional().size();
    String name = Builtins.nameOf(callee);
    if (count >= 2 && ("min".equals(name) || "max".equals(name))) {
      return extreme("min".equals(name), arguments(call));
    }
    if (ofArrays(call, callee) instanceof Operand result) {
      return result;
    }
    Rule rule = callee == null ? null : FunctionRules.of(callee, count);
    if (rule == null) {
      throw new Refusal("calls ".concat(nameOf(call.callee())));
    }
    return graph.compute(rule, arguments(call));
  }

  /** The items of a call's result, which is unpacked into so many. */
  List<? extends Operand> lowerItems(Invocation call, int count) {
    if (scriptFunction(call) instanceof Variable variable) {
      return inline(call, variable, count, true);
    }
    if (call.keywords().isEmpty()
        && call.positional().size() == 2
        && "divmod".equals(Builtins.nameOf(new Callees(activation).known(call.callee())))) {
      Operand[] operands = arguments(call);
      return List.of(
          graph.compute(Rules.of(Operator.FLOOR_DIVIDE), operands),
          graph.compute(Rules.of(Operator.MODULO), operands));
    }
    return terms.unpack(lower(call), count);
  }

  /** A function of {@link LineRules}, or the method of the same name; null for any other call. */
  private @Nullable Operand ofArrays(Invocation call, @Nullable Object callee) {
    List<Term> given = new ArrayList<>(call.positional());
    String name = Callees.numpyName(callee);
    if (callee == null
        && call.callee() instanceof Term.Attribute method
        && !method.name().equals("flip")) {
      name = method.name();
      given.addFirst(method.owner());
    }
    Rule rule =
        name != null && call.keywords().isEmpty() ? LineRules.function(name, given.size()) : null;
    if (rule == null) {
      return null;
    }
    terms.requireSettledArrays();
    return graph.compute(rule, lowerAll(given));
  }

  private Operand[] arguments(Invocation call) {
    return lowerAll(call.positional());
  }

  private Operand[] lowerAll(List<Term> arguments) {
    List<Operand> operands = new ArrayList<>();
    for (Term argument : arguments) {
      operands.add(terms.lower(argument));
    }
    return operands.toArray(new Operand[0]);
  }

  /** Python's gives the first best operand as it is, so the result's type may vary. */
  private Operand extreme(boolean isMinimum, Operand[] operands) {
    Operand.Register best = graph.compute(Rules.SAME, operands[0]);
    Rule isBetter = Rules.of(isMinimum ? Operator.LESS : Operator.GREATER);
    for (int i = 1; i < operands.length; i++) {
      Instruction.Mark next = new Instruction.Mark();
      graph.add(
          new Instruction.IntegerExtreme(
              isMinimum ? Ufunc.MINIMUM : Ufunc.MAXIMUM, best, operands[i], next));
      graph.add(new Instruction.Branch(graph.compute(isBetter, operands[i], best), false, next));
      graph.move(best, operands[i]);
      graph.bind(next);
    }
    return best;
  }

  /** The frame's variable that holds the callee, if that is a function of the script. */
  private @Nullable Variable scriptFunction(Invocation call) {
    return activation.named(call.callee()) instanceof Variable variable
            && variable.find(graph.frame()) instanceof Closure
        ? variable
        : null;
  }

  private List<Operand.Register> inline(
      Invocation call, Variable variable, int resultCount, boolean isUnpacked) {
    Closure closure = (Closure) requireNonNull(variable.find(graph.frame()));
    Definition definition = closure.definition();
    int distance = graph.frame().distanceTo(closure.outer());
    int depth = activation.depth() + 1;
    if (activation.isInside(definition)) {
      throw new Refusal("calls " + definition.name() + " recursively");
    }
    if (depth > DEEPEST_INLINING || !graph.frame().host().hasRoomFor(depth)) {
      throw new Refusal("calls " + definition.name() + " from too many other functions");
    }
    if ((distance < 0 && !closure.outer().isTopLevel()) || terms.hasPendingEffects()) {
      throw new Refusal("calls " + definition.name() + ", whose variables are out of its reach");
    }
    graph.assume(new Assumption.Function(variable, definition, distance, depth));
    Operand[] arguments = bind(call, variable, closure);
    List<Operand.Register> locals = temporaries(definition.slotCount());
    for (int slot = 0; slot < locals.size(); slot++) {
      if (slot < arguments.length) {
        graph.move(locals.get(slot), arguments[slot]);
      } else {
        graph.add(new Instruction.Unbind(locals.get(slot).number()));
      }
    }
    Activation.Inlined inlined =
        new Activation.Inlined(
            activation,
            definition,
            distance,
            variable,
            locals,
            temporaries(resultCount),
            isUnpacked,
            new Instruction.Mark());
    StepLowering.lowerFunction(new Activation(graph, inlined), definition.body());
    graph.bind(inlined.end());
    return inlined.results();
  }

  /** The operand of each parameter. Python's rules match them, as they would match values. */
  private Operand[] bind(Invocation call, Variable variable, Closure closure) {
    Signature signature = closure.definition().signature();
    Object[] positional = Arrays.copyOf(arguments(call), call.positional().size(), Object[].class);
    String[] names = new String[call.keywords().size()];
    Object[] named = new Object[names.length];
    for (int i = 0; i < names.length; i++) {
      Invocation.Keyword keyword = call.keywords().get(i);
      names[i] = Objects.requireNonNullElse(keyword.name(), "**");
      named[i] = terms.lower(keyword.value());
    }
    @Nullable Object[] bound;
    try {
      bound =
          signature.bind(
              "", new Call(graph.frame().host(), positional, names, named), signature.size());
    } catch (PythonError mismatch) {
      throw new Refusal("calls " + variable.name() + " with arguments that do not fit");
    }
    Operand[] operands = new Operand[bound.length];
    for (int i = 0; i < operands.length; i++) {
      if (bound[i] instanceof Operand given) {
        operands[i] = given;
      } else if (closure.defaultValue(i) instanceof Object fallback) {
        operands[i] = TermLowering.constant(fallback);
        graph.assume(new Assumption.Default(variable, i, fallback));
      } else {
        throw new Refusal("calls " + variable.name() + ", which takes *args or **kwargs");
      }
    }
    return operands;
  }

  private List<Operand.Register> temporaries(int count) {
    List<Operand.Register> registers = new ArrayList<>();
    while (registers.size() < count) {
      registers.add(graph.temporary());
    }
    return registers;
  }

  private static String nameOf(Term callee) {
    if (callee instanceof Term.Attribute access) {
      return (access.owner() instanceof Variable owner ? owner.name() : "")
          .concat(".")
          .concat(access.name());
    }
    return callee instanceof Variable variable ? variable.name() : "a computed function";
  }
}
