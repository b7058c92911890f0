package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ParallelLoop;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Captures;
import java.util.ArrayList;
import java.util.List;

/** The compiled body of a parallel loop, with what it captured at one call. */
public final class BoundLoop {
  private final ParallelLoop loop;
  private final Reading reading;

  BoundLoop(ParallelLoop loop, Reading reading) {
    this.loop = loop;
    this.reading = reading;
  }

  /** Runs a body that takes an index for each axis. */
  public void runOverIndices(long[] shape) {
    if (reading.scalarBits() instanceof long[] scalars
        && loop.tryToRunUnplanned(shape, scalars, reading.tables())) {
      return;
    }
    List<NdArray> indices = new ArrayList<>();
    for (int axis = 0; axis < shape.length; axis++) {
      indices.add(Forms.positions(Shapes.reduced(shape, ~(1L << axis))));
    }
    runPlanned(indices);
  }

  /** Runs a body that takes an element. */
  public void runOver(NdArray vector) {
    if (!(reading.scalarBits() instanceof long[] scalars
        && loop.tryToRunUnplanned(vector, scalars, reading.tables()))) {
      runPlanned(List.of(vector));
    }
  }

  private void runPlanned(List<NdArray> operands) {
    Captures captures = reading.captures();
    loop.run(captures.after(operands), captures.tables());
  }
}
