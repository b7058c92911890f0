package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.internal.element.Lease;
import dev.fuselage.internal.element.Series;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.RealScalars;
import dev.fuselage.script.internal.run.Code;
import dev.fuselage.script.internal.run.Columns;
import dev.fuselage.script.internal.run.Frame;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries a frame's values into a compiled loop, and its state back out to the interpreter. */
record Handover(
    Code code,
    Graph.Registers registers,
    Routine.Ports ports,
    Set<String> notes,
    CompiledLoop loop) {
  Handover(Code code, Graph graph, Routine routine, CompiledLoop loop) {
    this(code, graph.registers(), routine.ports(), routine.notes(), loop);
  }

  int lineOf(int step) {
    return code.step(step).position().line();
  }

  /** Runs the loop until it ends or needs the interpreter. */
  Variant.Outcome run(Frame frame) throws Lease.Refused {
    Run run = new Run(this, frame);
    Lease.run(run.leases, run);
    return run.finish();
  }

  private static final class Run implements Runnable {
    private final Handover handover;
    private final Routine.Ports ports;
    private final Frame frame;
    private final long[] cells;
    private final Lease[] leases;
    private final ArrayValue[] arrays;
    private final @Nullable Line[] lines;

    /** The arrays that lines and their Java arrays have become, so that each becomes only one. */
    private @Nullable Map<Object, ArrayValue> converted;

    private int exit;

    Run(Handover handover, Frame frame) throws Lease.Refused {
      this.handover = handover;
      this.ports = handover.ports;
      this.frame = frame;
      this.cells = new long[ports.cellCount()];
      this.leases = new Lease[ports.arrayCount()];
      this.lines = new Line[ports.outputs().size()];
      this.arrays = new ArrayValue[leases.length];
      long passes = frame.cursor().allPasses(frame);
      for (int i = 0; i < ports.inputs().size(); i++) {
        Object value = ports.inputs().get(i).read(frame);
        Type type = ports.inputTypes().get(i);
        if (type instanceof Type.View view && value instanceof ArrayValue array) {
          int origin = view.origin();
          arrays[origin] = array;
          leases[origin] =
              new Lease(array.array(), view.element(), ports.written().get(origin), passes);
        } else if (type instanceof Type.Scalar && value != null) {
          cells[ports.inputCell(i)] = bitsOf(value);
        }
      }
    }

    @Override
    public void run() {
      exit = handover.loop.run(cells, leases, lines);
    }

    Variant.Outcome finish() {
      int next = exit < 0 ? ~exit : exit;
      long passes = cells[Routine.Ports.PASSES];

      Graph.Registers registers = handover.registers;
      for (Input.OfVariable assigned : registers.assigned()) {
        if (valueOf(assigned.register()) instanceof Object value) {
          assigned.variable().assign(frame, value);
        }
      }
      Walk own = registers.walks().getFirst();
      if (valueOf(own.position().number()) instanceof Long position) {
        passes += own.length() == null ? 0 : position - frame.cursor().position();
        frame.cursor().moveTo(position);
      }
      frame.addPasses(passes);
      for (int i = 1; i < registers.walks().size(); i++) {
        Walk inner = registers.walks().get(i);
        if (inner.head() <= next && next <= inner.end()) {
          frame.resumeLoop(columnsOf(inner), whole(inner.position()));
        }
      }
      return new Variant.Outcome(next, passes, exit < 0);
    }

    /** What the loop last put in a register, or null if it put nothing there. */
    private @Nullable Object valueOf(int register) {
      int output = ports.lastOutput(register, cells);
      if (output < 0) {
        return null;
      }
      long bits = cells[ports.outputCell(output)];
      Type type = ports.outputs().get(output).type();
      if (type instanceof Type.View view) {
        return view.axis() == 0
            ? arrays[view.origin()]
            : ArrayValue.of(leases[view.origin()].part(view.axis(), (int) bits));
      }
      return type instanceof Type.OfLine line
          ? arrayOf(requireNonNull(lines[output]), line)
          : RealScalars.of(((Type.Scalar) type).element(), bits);
    }

    private ArrayValue arrayOf(Line line, Type.OfLine type) {
      Map<Object, ArrayValue> known = converted != null ? converted : new IdentityHashMap<>(4);
      converted = known;
      if (!known.containsKey(line)) {
        NdArray memory =
            type.origin() == Type.Array.FRESH
                ? known
                    .computeIfAbsent(
                        line.elements(),
                        fresh -> ArrayValue.of(Series.adopt(type.element(), fresh)))
                    .array()
                : arrays[type.origin()].array();
        known.put(
            line, ArrayValue.of(Series.view(memory, line.offset(), line.length(), line.stride())));
      }
      return requireNonNull(known.get(line));
    }

    private long whole(Operand operand) {
      return operand instanceof Operand.Register(int number)
          ? (Long) requireNonNull(valueOf(number))
          : ((Operand.Constant) operand).bits();
    }

    private @Nullable Columns columnsOf(Walk walk) {
      if (walk.length() == null) {
        return null;
      }
      List<Object> columns = new ArrayList<>();
      for (Walk.Column column : walk.columns()) {
        columns.add(
            column instanceof Walk.Counter(Operand start, Operand step)
                ? new Columns.Counter(whole(start), whole(step))
                : requireNonNull(valueOf(((Walk.Rows) column).array().number())));
      }
      return new Columns(columns, walk.givesTuples(), whole(walk.length()));
    }

    private static long bitsOf(Object scalar) throws Lease.Refused {
      try {
        return RealScalars.bits(scalar);
      } catch (RuntimeException failure) {
        // It is for a use of the value, if there ever is one, to report this.
        throw new Lease.Refused("a lazy scalar cannot be evaluated");
      }
    }
  }
}
