package dev.fuselage.internal.lift;

import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways in which compilers build a string, which can only become an exception's message. */
final class Texts {
  static final Symbol.Text EMPTY = new Symbol.Text(List.of(""), List.of());

  private Texts() {}

  /** A concatenation by {@code invokedynamic}. */
  static Symbol link(InvokeDynamicInstruction site, Class<?> caller, List<Symbol> operands) {
    if (site.bootstrapArgs().size() > 1) {
      throw new Unliftable("uses a string");
    }
    return concatenate(
        site.bootstrapArgs().isEmpty()
            ? "\1".repeat(operands.size())
            : (String) site.bootstrapArgs().getFirst(),
        IntStream.range(0, operands.size())
            .mapToObj(
                i ->
                    Primitives.adapt(
                        operands.get(i),
                        Classes.resolve(site.typeSymbol().parameterType(i), caller),
                        Object.class))
            .toList());
  }

  /** A method of a {@code StringBuilder}; pushes any result. */
  static void build(
      Symbol.Allocated builder, Calls.Target target, List<Symbol> arguments, State state) {
    Symbol text = state.partsOf(builder).getFirst();
    boolean appends = target.name().equals("append");
    boolean constructs = target.name().equals(ConstantDescs.INIT_NAME);
    if (target.name().equals("toString")) {
      state.push(text);
    } else if (arguments.size() == 1
        && (appends || (constructs && arguments.getFirst() instanceof Symbol.Text))) {
      state.setPart(builder, 0, concatenate("\1\1", List.of(text, boxed(target, arguments))));
    } else if (!constructs || !arguments.isEmpty()) {
      throw new Unliftable("uses a string");
    }
    if (appends) {
      state.push(builder);
    }
  }

  /**
   * {@code String.valueOf} or the {@code toString} of a string or a box; null for any other call.
   */
  static @Nullable Symbol convert(Calls.Target target, List<Symbol> arguments) {
    if (arguments.size() != 1) {
      return null;
    }
    if (target.dispatch() == Calls.Dispatch.STATIC) {
      return target.owner() == String.class && target.name().equals("valueOf")
          ? concatenate("\1", List.of(boxed(target, arguments)))
          : null;
    }
    Symbol receiver = arguments.getFirst();
    return target.name().equals("toString")
            && (receiver instanceof Symbol.Text || receiver instanceof Symbol.Box)
        ? concatenate("\1", arguments)
        : null;
  }

  private static Symbol boxed(Calls.Target target, List<Symbol> arguments) {
    Class<?> declared = Classes.resolve(target.type().parameterType(0), target.owner());
    return Primitives.adapt(arguments.getFirst(), declared, Object.class);
  }

  /** Joins operands, each of which stands at a U+0001 of the recipe. */
  private static Symbol.Text concatenate(String recipe, List<Symbol> operands) {
    String[] between = recipe.split("\1", -1);
    List<String> literals = new ArrayList<>(List.of(between[0]));
    List<Symbol.Box> numbers = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) instanceof Symbol.Box number) {
        numbers.add(number);
        literals.add("");
      } else if (operands.get(i) instanceof Symbol.Text text) {
        literals.add(literals.removeLast() + text.literals().getFirst());
        literals.addAll(text.literals().subList(1, text.literals().size()));
        numbers.addAll(text.numbers());
      } else {
        throw new Unliftable("uses a string");
      }
      literals.add(literals.removeLast() + between[i + 1]);
    }
    return new Symbol.Text(List.copyOf(literals), List.copyOf(numbers));
  }
}
