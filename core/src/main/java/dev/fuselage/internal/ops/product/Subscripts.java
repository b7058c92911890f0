package dev.fuselage.internal.ops.product;

import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The subscripts of an Einstein sum, checked against the shapes of its operands. Every axis gets a
 * label, which is a number under 64, so a set of labels is a {@code long} with a bit for each.
 */
final class Subscripts {
  private static final String ELLIPSIS = "...";
  private static final String ARROW = "->";

  private final String text;
  private final List<long[]> shapes;

  /** For each label, its letter; or -1 for the last axis under an ellipsis, -2 before it, etc. */
  private final List<Integer> names = new ArrayList<>();

  private final List<int[]> inputs = new ArrayList<>();
  private final int[] output;
  private final long[] extents;

  Subscripts(String text, List<long[]> shapes) {
    this.text = text;
    this.shapes = shapes;
    int arrow = text.indexOf(ARROW);
    String[] terms = (arrow < 0 ? text : text.substring(0, arrow)).split(",", -1);
    if (terms.length != shapes.size()) {
      throw refusal("are for " + terms.length + " operand(s), not " + shapes.size());
    }
    for (String term : terms) {
      inputs.add(readInput(term, inputs.size()));
    }
    this.output = arrow < 0 ? implicitOutput() : readOutput(text.substring(arrow + ARROW.length()));
    this.extents = new long[names.size()];
    Arrays.fill(extents, 1);
    for (int operand = 0; operand < terms.length; operand++) {
      noteExtents(operand);
    }
  }

  static long setOf(int[] labels) {
    long set = 0;
    for (int label : labels) {
      set |= 1L << label;
    }
    return set;
  }

  int operandCount() {
    return inputs.size();
  }

  int[] input(int operand) {
    return inputs.get(operand);
  }

  int[] output() {
    return output;
  }

  /** The labels along which an operand is not just broadcast. */
  long varying(int operand) {
    long set = 0;
    for (int axis = 0; axis < input(operand).length; axis++) {
      set |= shapes.get(operand)[axis] == 1 ? 0 : 1L << input(operand)[axis];
    }
    return set;
  }

  boolean sumsNothing() {
    return output.length == extents.length;
  }

  boolean hasNoTerms() {
    return Arrays.stream(extents).anyMatch(extent -> extent == 0);
  }

  long[] shape(int[] labels) {
    long[] shape = new long[labels.length];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = extents[labels[axis]];
    }
    return shape;
  }

  /** The number of indices of a set of labels, which a {@code long} might not hold. */
  double size(long set) {
    double size = 1;
    for (long rest = set; rest != 0; rest &= rest - 1) {
      size *= (double) extents[Long.numberOfTrailingZeros(rest)];
    }
    return size;
  }

  private int[] readInput(String term, int operand) {
    long[] shape = shapes.get(operand);
    int unnamed = shape.length - namesIn(term, 0).length;
    if (unnamed < 0 || (unnamed > 0 && !term.contains(ELLIPSIS))) {
      throw refusal(
          "give \"%s\" to operand %d, whose shape is %s"
              .formatted(term.strip(), operand, Shapes.format(shape)));
    }
    return IntStream.of(namesIn(term, unnamed)).map(this::labelOf).toArray();
  }

  private int[] readOutput(String term) {
    int unnamed = (int) names.stream().filter(name -> name < 0).count();
    int[] wanted = namesIn(term, unnamed);
    if (unnamed > 0 && !term.contains(ELLIPSIS)) {
      throw refusal("need \"...\" in the output, for the axes that it stands for in the operands");
    }
    int[] labels = IntStream.of(wanted).map(names::indexOf).toArray();
    for (int axis = 0; axis < labels.length; axis++) {
      if (labels[axis] < 0) {
        throw refusal("have " + describe(wanted[axis]) + " in the output, but in no operand");
      }
      if (Shapes.has(setOf(Arrays.copyOf(labels, axis)), labels[axis])) {
        throw refusal("have " + describe(wanted[axis]) + " twice in the output");
      }
    }
    return labels;
  }

  /** The axes under an ellipsis, and then the letters that occur once, in alphabetical order. */
  private int[] implicitOutput() {
    int[] uses = new int[names.size()];
    inputs.stream().flatMapToInt(IntStream::of).forEach(label -> uses[label]++);
    return names.stream()
        .filter(name -> name < 0 || uses[names.indexOf(name)] == 1)
        .sorted()
        .mapToInt(names::indexOf)
        .toArray();
  }

  /** The names of a term's axes, if its ellipsis stands for {@code unnamed} of them. */
  private int[] namesIn(String term, int unnamed) {
    IntStream.Builder found = IntStream.builder();
    int ellipsis = term.indexOf(ELLIPSIS);
    int at = 0;
    while (at < term.length()) {
      char letter = term.charAt(at);
      if (at == ellipsis) {
        IntStream.range(-unnamed, 0).forEach(found);
      } else if (letter <= 'z' && Character.isLetter(letter)) {
        found.add(letter);
      } else if (letter != ' ') {
        throw refusal(
            "have '%c' in \"%s\", where only letters and one \"...\" may stand"
                .formatted(letter, term));
      }
      at += at == ellipsis ? ELLIPSIS.length() : 1;
    }
    return found.build().toArray();
  }

  private int labelOf(int name) {
    if (!names.contains(name)) {
      if (names.size() == Shapes.MAX_RANK) {
        throw refusal("stand for more than " + Shapes.MAX_RANK + " different axes");
      }
      names.add(name);
    }
    return names.indexOf(name);
  }

  /** An extent of 1 is broadcast between operands, but not along one operand's diagonal. */
  private void noteExtents(int operand) {
    long[] shape = shapes.get(operand);
    int[] labels = input(operand);
    for (int axis = 0; axis < shape.length; axis++) {
      int label = labels[axis];
      long known = shape[axis] == 1 || extents[label] == 1 ? shape[axis] : extents[label];
      for (int earlier = 0; earlier < axis; earlier++) {
        known = labels[earlier] == label ? shape[earlier] : known;
      }
      if (known != shape[axis]) {
        throw refusal(
            "give %s an extent of %d, and of %d in operand %d, whose shape is %s"
                .formatted(
                    describe(names.get(label)), known, shape[axis], operand, Shapes.format(shape)));
      }
      extents[label] = known == 1 ? extents[label] : known;
    }
  }

  private static String describe(int name) {
    return name < 0 ? "an axis under \"...\"" : "'" + (char) name + "'";
  }

  private IllegalArgumentException refusal(String complaint) {
    return new IllegalArgumentException("the subscripts \"" + text + "\" " + complaint);
  }
}
