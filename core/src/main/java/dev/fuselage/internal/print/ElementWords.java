package dev.fuselage.internal.print;

/** The elements that an array shows, as words of one width. */
final class ElementWords {
  private ElementWords() {}

  static String[] of(Shown shown, boolean hasAxes, PrintSettings settings) {
    return switch (shown.dtype().kind()) {
      case BOOL -> padded(ScalarText.str(shown), hasAxes ? "False".length() : 0);
      case SIGNED, UNSIGNED -> padded(ScalarText.str(shown), 0);
      case FLOAT -> padded(new FloatWords(shown.type(), "", settings).of(shown.bits(0)), 0);
      case COMPLEX, STRUCT -> complex(shown, settings);
    };
  }

  private static String[] complex(Shown shown, PrintSettings settings) {
    String[] words = padded(new FloatWords(shown.type(), "", settings).of(shown.bits(0)), 0);
    String[] imaginary = padded(new FloatWords(shown.type(), "+", settings).of(shown.bits(1)), 0);
    for (int i = 0; i < words.length; i++) {
      String number = imaginary[i].stripTrailing();
      words[i] += number + "j" + imaginary[i].substring(number.length());
    }
    return words;
  }

  private static String[] padded(String[] words, int leastWidth) {
    int width = leastWidth;
    for (String word : words) {
      width = Math.max(width, word.length());
    }
    for (int i = 0; i < words.length; i++) {
      words[i] = " ".repeat(width - words[i].length()) + words[i];
    }
    return words;
  }
}
