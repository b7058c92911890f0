package dev.fuselage.views;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import dev.fuselage.Program;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import java.util.List;

/** The steps that change the matrix {@code a}, each beside the same change to the model. */
enum Write {
  ASSIGN,
  ASSIGN_SUM,
  ADD,
  FILL,
  MASKED,
  ELEMENT,
  BY_INDICES,
  ADD_AT,
  SUBTRACT_INTO,
  MIX_INTO,
  CENTRE_INTO,
  SWAP_INTO,
  LOOP_OVER_ALL,
  LOOP_OVER_A_ROW,
  LOOP_WITH_INNER_LOOP,
  SCATTER_IN_A_ROW;

  private static final Program CENTRE =
      Program.of((a, b) -> a.sub(a.max(Axes.of(1).keepDims())).add(b.cumsum(0)));

  private static final Program SWAP =
      Program.ofMany(in -> List.of(in.array(1), in.array(0).add(in.array(1))));

  void apply(Operands in, Pool pool) {
    pool.note(this + " with " + in);
    NdArray spare = Nd.zerosLike(in.a().array());
    lazily(in, spare);
    if (this == SWAP_INTO) {
      pool.keep(in.a().alike("spare", spare, (i, j) -> in.b().at(i, j) + in.c().at(i, j)));
    }
    eagerly(in);
  }

  private void lazily(Operands in, NdArray spare) {
    NdArray a = in.a().array();
    NdArray b = in.b().array();
    NdArray c = in.c().array();
    int k = in.k();
    int row = in.row();
    int column = in.column();
    switch (this) {
      case ASSIGN -> a.assign(b);
      case ASSIGN_SUM -> a.assign(b.add(c));
      case ADD -> a.addAssign(b);
      case FILL -> a.assign(k);
      case MASKED -> a.set(b.greater(c), k);
      case ELEMENT -> a.at(row, column).set(k);
      case BY_INDICES ->
          a.set(
              List.of(new int[] {row, 0, row}, new int[] {column, 0, column}), Nd.arange(k, k + 3));
      case ADD_AT -> Ufunc.ADD.at(a, new int[] {row, 0, row}, k);
      case SUBTRACT_INTO -> Ufunc.SUBTRACT.applyInto(a, b, c);
      case MIX_INTO -> Read.MIX.callInto(a, b, c);
      case CENTRE_INTO -> CENTRE.callInto(a, b, c);
      case SWAP_INTO -> SWAP.callAllInto(List.of(a, spare), b, c);
      case LOOP_OVER_ALL -> {
        NdArray from = b.copy();
        Parallel.forEach(
            a.shape(0),
            a.shape(1),
            (i, j) -> a.at(i, j).set(a.at(i, j).getLong() + from.at(i, j).getLong()));
      }
      case LOOP_OVER_A_ROW ->
          rowOf(b, row)
              .slice(0, 5)
              .forEach(x -> a.at(row, Math.floorMod(x, a.shape(1))).atomicAdd(x));
      case LOOP_WITH_INNER_LOOP ->
          Parallel.forEach(
              2,
              half -> {
                for (long i = half; i <= row; i += 2) {
                  a.at(i, column).set(a.at(i, column).getLong() * 3 + k);
                }
              });
      case SCATTER_IN_A_ROW ->
          rowOf(a, row).scatter(rowOf(b.mod(a.shape(1)), row), rowOf(c, row), Long::sum);
    }
  }

  private void eagerly(Operands in) {
    Modelled a = in.a();
    Modelled b = in.b();
    Modelled c = in.c();
    int k = in.k();
    int row = in.row();
    switch (this) {
      case ASSIGN -> a.write(b::at);
      case ASSIGN_SUM -> a.write((i, j) -> b.at(i, j) + c.at(i, j));
      case ADD, LOOP_OVER_ALL -> a.write((i, j) -> a.at(i, j) + b.at(i, j));
      case FILL -> a.write((_, _) -> k);
      case MASKED -> a.write((i, j) -> b.at(i, j) > c.at(i, j) ? k : a.at(i, j));
      case ELEMENT -> a.set(row, in.column(), k);
      case BY_INDICES -> {
        a.set(0, 0, k + 1);
        a.set(row, in.column(), k + 2);
      }
      case ADD_AT -> a.write((i, j) -> a.at(i, j) + (i == row ? 2 * k : 0) + (i == 0 ? k : 0));
      case SUBTRACT_INTO -> a.write((i, j) -> b.at(i, j) - c.at(i, j));
      case MIX_INTO -> a.write(Read.mixed(b, c));
      case CENTRE_INTO -> {
        Modelled.Elements maxima = b.fold(1, Math::max);
        Modelled.Elements sums = c.scan(0, Long::sum);
        a.write((i, j) -> b.at(i, j) - maxima.at(i, j) + sums.at(i, j));
      }
      case SWAP_INTO -> a.write(c::at);
      case LOOP_OVER_A_ROW -> addInRow(a, row, b, b, Math.min(5, a.columns()));
      case LOOP_WITH_INNER_LOOP ->
          a.write((i, j) -> i <= row && j == in.column() ? a.at(i, j) * 3 + k : a.at(i, j));
      case SCATTER_IN_A_ROW -> addInRow(a, row, b, c, a.columns());
    }
  }

  private static Vec<Long> rowOf(NdArray matrix, int row) {
    return matrix.slice(Index.at(row)).asVec(Long.class);
  }

  private static void addInRow(
      Modelled target, int row, Modelled places, Modelled values, int count) {
    long[] added = new long[target.columns()];
    for (int j = 0; j < count; j++) {
      added[Math.floorMod(places.at(row, j), added.length)] += values.at(row, j);
    }
    target.write((i, j) -> target.at(i, j) + (i == row ? added[j] : 0));
  }
}
