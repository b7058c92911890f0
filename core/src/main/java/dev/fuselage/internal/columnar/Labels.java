package dev.fuselage.internal.columnar;

import dev.fuselage.Nd;
import dev.fuselage.io.TextColumn;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The distinct strings of one column, whose batches hold only their codes. */
public final class Labels {
  private static final char REPLACEMENT = 0xFFFD;

  private final Map<String, Integer> codes = new HashMap<>();
  private final List<String> labels = new ArrayList<>();

  public int codeOf(byte[] utf8, int from, int to) {
    String text = new String(utf8, from, to - from, StandardCharsets.UTF_8);
    if (text.indexOf(REPLACEMENT) >= 0) {
      byte[] again = text.getBytes(StandardCharsets.UTF_8);
      if (!Arrays.equals(again, 0, again.length, utf8, from, to)) {
        throw new Damage("its text is not UTF-8");
      }
    }
    Integer code = codes.get(text);
    if (code == null) {
      code = labels.size();
      codes.put(text, code);
      labels.add(text);
    }
    return code;
  }

  public TextColumn toColumn(Cells coded) {
    return TextColumn.ofCodes(
        coded.valid() == null ? coded.values() : Nd.where(coded.valid(), coded.values(), -1),
        labels);
  }
}
