package dev.fuselage.internal.cpu.matmul;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.cpu.emit.HiddenClasses;
import dev.fuselage.internal.cpu.matmul.Arithmetic.Place;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Generates the {@link MicroKernel} of a tile. Its methods are flat, with a local for each
 * register, since a vector that passes to a helper or into an array gets boxed. The main one
 * amounts to:
 *
 * <pre>
 * for each group of columns that the registers span:
 *   sum[r][c] = 0
 *   for k in 0 until depth: sum[r][c] = fma(left[r][k], right[k][c], sum[r][c])
 *   target[r][c] = sum[r][c] + addend[r][c]
 * </pre>
 */
final class KernelWriter {

  private static final MethodTypeDesc MULTIPLY_ADD =
      MethodTypeDesc.of(
          CD_void, CD_int, CD_Object, CD_int, CD_int, CD_Object, CD_int, CD_Object, CD_int, CD_int,
          CD_Object, CD_int, CD_int);
  private static final MethodTypeDesc PACK =
      MethodTypeDesc.of(CD_void, CD_int, CD_Object, CD_int, CD_int, CD_Object, CD_int);

  private final CodeBuilder code;
  private final RegisterTile tile;
  private final Arithmetic math;

  private KernelWriter(CodeBuilder code, RegisterTile tile) {
    this.code = code;
    this.tile = tile;
    math = new Arithmetic(code, tile);
  }

  static MicroKernel compile(RegisterTile tile) {
    return HiddenClasses.instantiate(
        MethodHandles.lookup(),
        MicroKernel.class,
        tile.lanes() == 1 ? "ScalarKernel" : "VectorKernel",
        List.of(),
        type ->
            type.withMethodBody(
                    "multiplyAdd",
                    MULTIPLY_ADD,
                    ClassFile.ACC_PUBLIC,
                    code -> new KernelWriter(code, tile).writeMultiplyAdd())
                .withMethodBody(
                    "pack",
                    PACK,
                    ClassFile.ACC_PUBLIC,
                    code -> new KernelWriter(code, tile).writePack()));
  }

  private void writeMultiplyAdd() {
    int depth = code.parameterSlot(0);
    returnIfEmpty();
    int left = math.arrayParameter(1);
    int scratch = math.arrayParameter(4);
    int addend = math.arrayParameter(6);
    int target = math.arrayParameter(9);
    int[] leftRows = new int[RegisterTile.ROWS];
    for (int row = 0; row < RegisterTile.ROWS; row++) {
      leftRows[row] = plusMultiple(code.parameterSlot(2), code.parameterSlot(3), row);
    }
    int span = tile.lanes() * tile.registers();
    IntConsumer columns =
        group -> {
          int rightAt = plusMultiple(code.parameterSlot(5), group, span);
          int[] sums = new int[RegisterTile.ROWS * tile.registers()];
          for (int i = 0; i < sums.length; i++) {
            math.zero();
            sums[i] = math.keep();
          }
          loop(
              depth,
              k ->
                  accumulate(
                      left,
                      leftRows,
                      k,
                      new Place(scratch, plusMultiple(rightAt, k, tile.columns()), 0),
                      sums));
          int addendAt = plusMultiple(code.parameterSlot(7), group, span);
          int targetAt = plusMultiple(code.parameterSlot(10), group, span);
          for (int row = 0; row < RegisterTile.ROWS; row++) {
            int rowAt = plusMultiple(targetAt, code.parameterSlot(11), row);
            int addendRowAt = plusMultiple(addendAt, code.parameterSlot(8), row);
            for (int i = 0; i < tile.registers(); i++) {
              math.get(sums[row * tile.registers() + i]);
              math.load(new Place(addend, addendRowAt, i * tile.lanes()));
              math.add();
              math.store(math.keep(), new Place(target, rowAt, i * tile.lanes()));
            }
          }
        };
    if (span == tile.columns()) {
      columns.accept(keepInt(code.iconst_0()));
    } else {
      loop(keepInt(code.loadConstant(tile.columns() / span)), columns);
    }
    code.return_();
  }

  /** Adds one term to every sum. */
  private void accumulate(int left, int[] leftRows, int k, Place right, int[] sums) {
    int[] factors = new int[tile.registers()];
    for (int i = 0; i < factors.length; i++) {
      math.load(new Place(right.array(), right.index(), i * tile.lanes()));
      factors[i] = math.keep();
    }
    for (int row = 0; row < RegisterTile.ROWS; row++) {
      math.broadcast(new Place(left, plusMultiple(leftRows[row], k, 1), 0));
      int factor = math.keep();
      for (int i = 0; i < factors.length; i++) {
        math.accumulate(factor, factors[i], sums[row * factors.length + i]);
      }
    }
  }

  private void writePack() {
    returnIfEmpty();
    int source = math.arrayParameter(1);
    int scratch = math.arrayParameter(4);
    loop(
        code.parameterSlot(0),
        row -> {
          int from =
              keepInt(
                  code.iload(row)
                      .iload(code.parameterSlot(3))
                      .imul()
                      .iload(code.parameterSlot(2))
                      .iadd());
          int to = plusMultiple(code.parameterSlot(5), row, tile.columns());
          for (int column = 0; column < tile.columns(); column += tile.lanes()) {
            math.load(new Place(source, from, column));
            math.store(math.keep(), new Place(scratch, to, column));
          }
        });
    code.return_();
  }

  /** A branch of its own, so that the empty calls of a warm-up leave the loop's profile alone. */
  private void returnIfEmpty() {
    Label work = code.newLabel();
    code.iload(code.parameterSlot(0)).ifgt(work).return_().labelBinding(work);
  }

  /** Counts from 0 up to the local {@code end}; the body gets the counter's local. */
  private void loop(int end, IntConsumer body) {
    int counter = keepInt(code.iconst_0());
    Label done = code.newLabel();
    Label top = code.newBoundLabel();
    code.iload(counter).iload(end).if_icmpge(done);
    body.accept(counter);
    code.iinc(counter, 1).goto_(top).labelBinding(done);
  }

  /** A new local that holds one local plus a multiple of another. */
  private int plusMultiple(int base, int step, int times) {
    return keepInt(code.iload(base).iload(step).loadConstant(times).imul().iadd());
  }

  private static int keepInt(CodeBuilder pushed) {
    int local = pushed.allocateLocal(TypeKind.INT);
    pushed.istore(local);
    return local;
  }
}
