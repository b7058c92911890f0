package dev.fuselage.internal.print;

/** Lays words out in nested brackets, wrapping rows and marking what is left out. */
final class Brackets {

  static final String GAP = "...";

  private final String[] words;
  private final long[] shape;
  private final PrintSettings settings;
  private final String separator;
  private final StringBuilder text;
  private int nextWord;
  private int lineStart;

  private Brackets(
      String prefix, String[] words, long[] shape, PrintSettings settings, String separator) {
    this.text = new StringBuilder(prefix);
    this.words = words;
    this.shape = shape;
    this.settings = settings;
    this.separator = separator;
  }

  /** The {@code prefix} and then the words, which are those that are shown, in C order. */
  static String layOut(
      String prefix,
      String[] words,
      long[] shape,
      PrintSettings settings,
      String comma,
      int width) {
    Brackets brackets = new Brackets(prefix, words, shape, settings, comma);
    brackets.appendAxis(0, prefix.length() + 1, width - 1);
    return brackets.text.toString();
  }

  private void appendAxis(int axis, int indent, int width) {
    if (axis == shape.length) {
      text.append(words[nextWord++]);
      return;
    }
    boolean cut = settings.cuts(shape, axis);
    long items = cut ? 2L * settings.edgeItems() + 1 : shape[axis];
    int axesBelow = shape.length - axis - 1;
    text.append('[');
    for (int item = 0; item < items; item++) {
      boolean isGap = cut && item == settings.edgeItems();
      if (item > 0) {
        text.append(separator);
        if (axesBelow > 0) {
          breakLine(axesBelow, indent);
        } else if (text.length() - lineStart + 1 + (isGap ? GAP : words[nextWord]).length()
            > width) {
          breakLine(1, indent);
        } else {
          text.append(' ');
        }
      }
      if (isGap) {
        text.append(GAP);
      } else {
        appendAxis(axis + 1, indent + 1, width - 1);
      }
    }
    text.append(']');
  }

  private void breakLine(int count, int indent) {
    while (text.charAt(text.length() - 1) == ' ') {
      text.setLength(text.length() - 1);
    }
    text.repeat('\n', count);
    lineStart = text.length();
    text.repeat(' ', indent);
  }
}
