package dev.fuselage.internal.cpu.jit;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.JavaArrays;

/** A few passes of a nest, on copies of the first lanes of a real call. */
final class Sample implements Contest {
  private static final int MAP_PASSES = 8;
  private static final int TERMS = 12;

  private final Stage stage;
  private final VectorForm form;
  private final Frame frame;
  private final int[] registers;
  private final int rows;
  private final int lanes;

  /** The call has {@code count} lanes from {@code from}, in that row. */
  Sample(
      Stage stage, VectorForm form, Frame call, int[] callRegisters, int row, int from, int count) {
    LoopNest nest = stage.nest();
    this.stage = stage;
    this.form = form;
    this.frame = new Frame(callRegisters.length);
    this.registers = new int[callRegisters.length];
    this.rows = stage.takesRows() ? 2 * form.unrolling.rows() : 1;
    int passes = nest.isMap() && !nest.function().loops() ? MAP_PASSES : 2;
    int width = form.unrolling.width();
    // Positions lead into tables, so they must be those of the call.
    this.lanes =
        nest.function().usesTables() ? Math.min(passes * width, count & -width) : passes * width;
    frame.setTerms(TERMS);
    frame.shareTables(call);
    for (int i = 0; i < registers.length; i++) {
      registers[i] = i;
      Stepping stepping = nest.operands().get(i);
      int own = callRegisters[i];
      long step = stepping.perLane() == Stepping.ANY ? call.laneStep(own) : stepping.perLane();
      long first = call.offset(own) + row * call.rowStep(own) + from * step;
      frame.setSteps(i, 0, step, 0);
      if (stepping.isPosition()) {
        frame.seek(i, first);
        continue;
      }
      // Room for constant steps, which go either way.
      int reach =
          (int) Math.abs(step) * lanes
              + (stepping.perTerm() == Stepping.ANY ? 1 : Math.abs(stepping.perTerm()) * TERMS + 1);
      Object copy = JavaArrays.allocate(nest.typeOf(i), 2 * reach);
      for (int at = 0; at < 2 * reach; at++) {
        long lane = Math.floorMod(step == 0 ? 0 : (at - reach) / step, count);
        JavaArrays.set(copy, at, JavaArrays.get(call.array(own), (int) (first + lane * step)));
      }
      frame.bind(i, copy, reach);
    }
  }

  @Override
  public void runScalar() {
    // Row by row, as a branch that real calls never take would cost scalar code its compilation.
    for (int row = 0; row < rows; row++) {
      stage.runScalar(frame, registers, row, row + 1, 0, lanes);
    }
  }

  @Override
  public void runVector() {
    form.code().run(frame, registers, 0, rows, 0, lanes);
  }

  @Override
  public void callVector() {
    form.code().run(frame, registers, 0, rows, 0, 0);
  }

  @Override
  public void rehearse() {
    frame.setRareLimit(0);
    runVector();
    frame.setRareLimit(Integer.MAX_VALUE);
  }
}
