package dev.fuselage.script.internal.transform;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Signature.Kind;
import dev.fuselage.script.internal.value.Signature.Parameter;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The arguments that {@code static_argnums} and {@code static_argnames} keep from being traced. */
final class StaticArguments {
  private final List<Parameter> parameters;
  private final List<Long> positions = new ArrayList<>();
  private final Set<Object> names = new LinkedHashSet<>();

  StaticArguments(List<Parameter> parameters, Arguments options) {
    this.parameters = parameters;
    oneOrMore(options, "static_argnums").forEach(it -> positions.add(Numbers.toLong(it)));
    names.addAll(oneOrMore(options, "static_argnames"));
    List<String> positional = namesOf(Kind.POSITIONAL);
    requireKnown(positional);
    // A static argument is so whether it is given by position or by name.
    for (int position = 0; position < positional.size(); position++) {
      if (positions.contains((long) position)) {
        names.add(positional.get(position));
      } else if (names.contains(positional.get(position))) {
        positions.add((long) position);
      }
    }
  }

  /** The leaves of a call's other arguments. */
  Leaves tracedAmong(Call call) {
    int count = call.positional().length;
    List<Object> byPosition = new ArrayList<>(count);
    for (long position = 0; position < count; position++) {
      boolean isStatic = positions.contains(position) || positions.contains(position - count);
      byPosition.add(isStatic ? Singleton.NONE : true);
    }
    Dict byName = new Dict();
    for (String name : call.names()) {
      byName.setItem(name, names.contains(name) ? Singleton.NONE : true);
    }
    return Leaves.of(call, new Tuple(byPosition), byName)
        .requireNumeric("an argument of jit that is not in static_argnums or static_argnames");
  }

  private void requireKnown(List<String> positional) {
    int count = positional.size();
    for (long position : positions) {
      if ((position < -count || position >= count) && namesOf(Kind.MORE_POSITIONAL).isEmpty()) {
        throw ErrorClass.VALUE.error(
            "static_argnums has %d, but the function takes %d positional arguments"
                .formatted(position, count));
      }
    }
    for (Object given : names) {
      if (!(given instanceof String name)) {
        throw ErrorClass.TYPE.error("static_argnames holds strings, not " + Values.typeName(given));
      }
      if (!positional.contains(name)
          && !namesOf(Kind.KEYWORD_ONLY).contains(name)
          && namesOf(Kind.MORE_KEYWORDS).isEmpty()) {
        throw ErrorClass.VALUE.error(
            "static_argnames has '" + name + "', but the function has no such parameter");
      }
    }
  }

  private List<String> namesOf(Kind kind) {
    return parameters.stream().filter(one -> one.kind() == kind).map(Parameter::name).toList();
  }

  private static List<Object> oneOrMore(Arguments a, String name) {
    Object given = a.get(name, Tuple.of());
    return given instanceof String || Tree.isLeaf(given) ? List.of(given) : Values.items(given);
  }
}
