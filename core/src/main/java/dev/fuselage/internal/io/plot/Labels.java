package dev.fuselage.internal.io.plot;

import java.util.List;

/** Writes numbers in a built-in font, since a server may have none. */
final class Labels {
  private static final int COLUMNS = 3;
  private static final int ROWS = 5;
  private static final int DOT = 2;
  static final int HEIGHT = ROWS * DOT;

  private static final int ADVANCE = (COLUMNS + 1) * DOT;
  private static final int COLOUR = 0x333333;
  private static final String CHARACTERS = "0123456789.-+e";
  private static final List<String> FONT =
      """
      ###  #  ### ### # # ### ### ### ### ###             ###
      # # ##    #   # # # #   #     # # # # #          #  #
      # #  #  ### ### ### ### ###   # ### ###     ### ### ##
      # #  #  #     #   #   # # #   # # #   #          #  #
      ### ### ### ###   # ### ###   # ### ###  #          ###
      """
          .lines()
          .toList();

  private Labels() {}

  static int width(String number) {
    return number.length() * ADVANCE;
  }

  static void draw(Picture picture, String number, int left, int top) {
    for (int i = 0; i < number.length(); i++) {
      int glyph = CHARACTERS.indexOf(number.charAt(i)) * (COLUMNS + 1);
      for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
          if (FONT.get(y).startsWith("#", glyph + x)) {
            picture.fill(left + i * ADVANCE + x * DOT, top + y * DOT, DOT, DOT, COLOUR);
          }
        }
      }
    }
  }
}
