package dev.fuselage.views;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.Ufunc;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** The steps that make a new lazy matrix, each beside what the model says of it. */
enum Read {
  ARITHMETIC,
  WHERE,
  COPY,
  CUMSUM,
  LESS_MAXIMUM,
  XOR_ROW_SUM,
  ROLL,
  JOIN,
  PADDED_STENCIL,
  TAKE,
  SORT,
  CAPTURING_LAMBDA,
  SUM_OF_SELECTION,
  PROGRAM,
  NARROW_AND_BACK,
  LONG_CHAIN;

  static final Program MIX = Program.of((a, b) -> a.mul(3).add(b.slice("::-1, ::-1")));

  /** More operations than one kernel takes. */
  private static final int CHAIN = 45;

  Modelled apply(Operands in) {
    return in.a().alike(this + " of " + in, lazily(in), eagerly(in));
  }

  static Modelled.Elements mixed(Modelled a, Modelled b) {
    return (i, j) -> a.at(i, j) * 3 + b.at(b.rows() - 1 - i, b.columns() - 1 - j);
  }

  private NdArray lazily(Operands in) {
    NdArray a = in.a().array();
    NdArray b = in.b().array();
    int rows = in.a().rows();
    return switch (this) {
      case ARITHMETIC -> a.mul(in.k()).add(b);
      case WHERE -> Nd.where(a.greater(b), a, in.k());
      case COPY -> a.copy();
      case CUMSUM -> a.cumsum(in.axis());
      case LESS_MAXIMUM -> b.sub(a.max(Axes.of(in.axis()).keepDims()));
      case XOR_ROW_SUM -> a.bitwiseXor(a.sum(Axes.of(1).keepDims()));
      case ROLL -> Nd.roll(a, in.k(), in.axis());
      case JOIN ->
          Nd.concatenate(
              List.of(a.slice(":, " + in.column() + ":"), b.slice(":, :" + in.column())), 1);
      case PADDED_STENCIL -> Nd.pad(a, 1).slice("2:, 1:-1").add(Nd.pad(b, 1).slice("1:-1, :-2"));
      case TAKE -> Nd.takeAlongAxis(a, b.mod(in.a().columns()), 1);
      case SORT -> Nd.sort(a, 1);
      case CAPTURING_LAMBDA ->
          Ufunc.of((Long x) -> x + b.at(Math.floorMod(x, rows), -1).getLong()).apply(a);
      case SUM_OF_SELECTION -> a.add(a.get(b.greater(in.k())).sum());
      case PROGRAM -> MIX.call(a, b);
      case NARROW_AND_BACK -> a.astype(DType.INT16).astype(DType.INT64);
      case LONG_CHAIN -> {
        NdArray chain = a;
        for (int link = 0; link < CHAIN; link++) {
          chain = chain.floorDiv(3).add(b.slice(Index.at(in.row())));
        }
        yield chain;
      }
    };
  }

  private Modelled.Elements eagerly(Operands in) {
    Modelled a = in.a();
    Modelled b = in.b();
    int k = in.k();
    int rows = a.rows();
    int columns = a.columns();
    return switch (this) {
      case ARITHMETIC -> (i, j) -> a.at(i, j) * k + b.at(i, j);
      case WHERE -> (i, j) -> a.at(i, j) > b.at(i, j) ? a.at(i, j) : k;
      case COPY -> a::at;
      case CUMSUM -> a.scan(in.axis(), Long::sum);
      case LESS_MAXIMUM -> {
        Modelled.Elements maxima = a.fold(in.axis(), Math::max);
        yield (i, j) -> b.at(i, j) - maxima.at(i, j);
      }
      case XOR_ROW_SUM -> {
        Modelled.Elements sums = a.fold(1, Long::sum);
        yield (i, j) -> a.at(i, j) ^ sums.at(i, j);
      }
      case ROLL ->
          (i, j) ->
              in.axis() == 0
                  ? a.at(Math.floorMod(i - k, rows), j)
                  : a.at(i, Math.floorMod(j - k, columns));
      case JOIN ->
          (i, j) ->
              j + in.column() < columns
                  ? a.at(i, j + in.column())
                  : b.at(i, j + in.column() - columns);
      case PADDED_STENCIL ->
          (i, j) -> (i + 1 < rows ? a.at(i + 1, j) : 0) + (j > 0 ? b.at(i, j - 1) : 0);
      case TAKE -> (i, j) -> a.at(i, Math.floorMod(b.at(i, j), columns));
      case SORT -> {
        long[] values = a.values();
        for (int i = 0; i < rows; i++) {
          Arrays.sort(values, i * columns, (i + 1) * columns);
        }
        yield (i, j) -> values[i * columns + j];
      }
      case CAPTURING_LAMBDA ->
          (i, j) -> a.at(i, j) + b.at(Math.floorMod(a.at(i, j), rows), columns - 1);
      case SUM_OF_SELECTION -> {
        Modelled chosen = a.alike("", a.array(), (i, j) -> b.at(i, j) > k ? a.at(i, j) : 0);
        long sum = Arrays.stream(chosen.values()).sum();
        yield (i, j) -> a.at(i, j) + sum;
      }
      case PROGRAM -> mixed(a, b);
      case NARROW_AND_BACK -> (i, j) -> (short) a.at(i, j);
      case LONG_CHAIN ->
          (i, j) -> {
            long chain = a.at(i, j);
            for (int link = 0; link < CHAIN; link++) {
              chain = Math.floorDiv(chain, 3) + b.at(in.row(), j);
            }
            return chain;
          };
    };
  }
}
