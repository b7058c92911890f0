package dev.fuselage.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The matrices that a random program still holds, and the choice of views of them. */
final class Pool {
  /** The others become garbage, so that their buffers are recycled. */
  private static final int MOST_HELD = 9;

  private final List<Modelled> held = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final Random random = new Random();
  private Modelled lastSource;

  /** A slice along one axis. */
  private record Span(int start, int step, int count) {
    int at(int position) {
      return start + position * step;
    }

    @Override
    public String toString() {
      return start + ":" + (at(count) < 0 ? "" : at(count)) + ":" + step;
    }
  }

  Random random() {
    return random;
  }

  List<Modelled> held() {
    return held;
  }

  void note(String line) {
    log.add(line);
  }

  /** What has been done so far, a line for each step. */
  String program() {
    return String.join("\n", log);
  }

  void keep(Modelled matrix) {
    String name = "x" + log.size();
    note(name + " = " + matrix);
    held.add(matrix.named(name));
    if (held.size() > MOST_HELD) {
      held.remove(random.nextInt(MOST_HELD));
    }
  }

  /** A whole matrix, more often a recent one. */
  Modelled any() {
    return held.get(
        random.nextBoolean()
            ? random.nextInt(held.size())
            : Math.max(0, held.size() - 1 - random.nextInt(3)));
  }

  /** A matrix or a part of one. */
  Modelled some() {
    Modelled whole = any();
    return random.nextInt(3) == 0 ? whole : slice(whole, part(whole.rows()), part(whole.columns()));
  }

  /** Often what the last step read, as a write there is the likeliest to go wrong. */
  Modelled target() {
    return lastSource != null && random.nextBoolean() ? lastSource : some();
  }

  /** A view with the shape of {@code like}, often of the same memory, and broadcast if need be. */
  Modelled fitting(Modelled like) {
    Modelled whole =
        random.nextInt(4) == 0
            ? held.stream().filter(one -> one.cells() == like.cells()).findFirst().orElse(like)
            : any();
    whole = random.nextInt(6) == 0 ? whole.transposed() : whole;
    int rows = whole.rows() >= like.rows() ? like.rows() : 1;
    int columns = whole.columns() >= like.columns() ? like.columns() : 1;
    Modelled part = slice(whole, rows, columns);
    lastSource = whole;
    return rows == like.rows() && columns == like.columns()
        ? part
        : part.view(
            part.name(),
            part.array().broadcastTo(like.rows(), like.columns()),
            like.rows(),
            like.columns(),
            (i, j) -> i % rows * columns + j % columns);
  }

  private int part(int extent) {
    return switch (random.nextInt(5)) {
      case 0 -> 1 + random.nextInt(extent);
      case 1 -> Math.max(1, extent - 1 - random.nextInt(2));
      default -> extent;
    };
  }

  private Modelled slice(Modelled whole, int rows, int columns) {
    Span down = span(whole.rows(), rows);
    Span across = span(whole.columns(), columns);
    String key = down + ", " + across;
    return whole.view(
        whole + "[" + key + "]",
        whole.array().slice(key),
        rows,
        columns,
        (i, j) -> down.at(i) * whole.columns() + across.at(j));
  }

  private Span span(int extent, int count) {
    int step = (count - 1) * 2 < extent && random.nextInt(3) == 0 ? 2 : 1;
    int reach = (count - 1) * step;
    int start = random.nextInt(extent - reach);
    return random.nextInt(5) == 0
        ? new Span(start + reach, -step, count)
        : new Span(start, step, count);
  }
}
