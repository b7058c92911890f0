package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Strings joined in packs, as the collector would spend long on a million small ones. */
final class PackedStrings extends AbstractList<String> implements RandomAccess {
  /** Few enough that a pack of the longest cells is still one string. */
  private static final int PACK = 32;

  private final List<String> packs = new ArrayList<>();
  private final StringBuilder open = new StringBuilder();
  private final Values ends = new Values(ScalarType.I32);

  @Override
  public boolean add(String string) {
    ends.add(open.append(string).length());
    if (size() % PACK == 0) {
      packs.add(open.toString());
      open.setLength(0);
    }
    return true;
  }

  @Override
  public String get(int index) {
    int end = (int) ends.get(Objects.checkIndex(index, size()));
    int start = index % PACK == 0 ? 0 : (int) ends.get(index - 1);
    int pack = index / PACK;
    return pack < packs.size() ? packs.get(pack).substring(start, end) : open.substring(start, end);
  }

  @Override
  public int size() {
    return (int) ends.size();
  }
}
