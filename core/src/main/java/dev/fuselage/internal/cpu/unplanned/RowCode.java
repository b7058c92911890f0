package dev.fuselage.internal.cpu.unplanned;

import static dev.fuselage.internal.cpu.code.LoopNest.DEPTH;
import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.Grain;
import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a leg a row at a time through a pipeline, and so on SIMD lanes. */
final class RowCode implements LegCode {
  /** The longest runs: without temporaries they only save calls, and with them they fill a tile. */
  private static final int LIGHT_TILE = 2048;

  private static final int TILE = 512;

  private final ScalarFunction function;
  private final Pipeline pipeline;
  private final Tier tier;
  private final int tile;

  /** The parameters that the function uses, of those that a call or a leg has numbers for. */
  private final int[] uniforms;

  private final boolean usesCoordinates;
  private final boolean usesTables;
  private final Stream[] streams;

  private final Pool<Registers> idle = new Pool<>();

  /**
   * The elements of an array that one register follows.
   *
   * @param isOverwritten whether it is an input that a stage might store over before another has
   *     read it
   */
  private record Stream(
      int register, int table, int counter, ScalarType type, boolean isOverwritten) {}

  RowCode(Part part, LegFunction rewritten, Tier tier) {
    this.function = rewritten.function();
    this.tier = tier;
    int firstStream = function.parameters().size() - rewritten.loads().size();
    List<Mode> modes = new ArrayList<>(Collections.nCopies(firstStream, Mode.UNIFORM));
    modes.set(Leg.LANES, Mode.POSITION);
    List<Stream> all = new ArrayList<>();
    for (int access : rewritten.loads()) {
      boolean isOverwritten = rewritten.stores().size() > 1 && rewritten.stores().contains(access);
      all.add(streamOf(part, access, firstStream + all.size(), isOverwritten));
      modes.add(part.pace(access) == Pace.FIXED ? Mode.UNIFORM : Mode.STREAM);
    }
    for (int access : rewritten.stores()) {
      all.add(streamOf(part, access, firstStream + all.size(), false));
    }
    this.streams = all.toArray(Stream[]::new);

    BitSet used = usedParameters(function);
    this.uniforms = used.stream().filter(index -> index >= DEPTH && index < firstStream).toArray();
    this.usesCoordinates = used.previousSetBit(DEPTH - 1) >= 0;
    this.usesTables = function.usesTables();
    boolean isLight = Grain.isLight(function);
    this.tile = isLight ? LIGHT_TILE : TILE;
    this.pipeline =
        isLight
            ? Pipeline.ofShortRows(function, modes)
            : Pipeline.of(function, modes, changingTables(part.key));
  }

  /** The numbers of the parameters that a function uses. */
  static BitSet usedParameters(ScalarFunction function) {
    BitSet used = new BitSet();
    for (Instruction instruction : function.instructions()) {
      if (instruction.operation() instanceof Operation.Parameter(int index)) {
        used.set(index);
      }
    }
    return used;
  }

  /** Whether one call of generated code may run many rows. */
  boolean sharesCalls() {
    return tile == LIGHT_TILE && !usesCoordinates;
  }

  @Override
  public void run(Leg leg, Call call) {
    Registers taken = idle.take();
    Registers registers = taken != null ? taken : new Registers();
    registers.run(leg, call);
    idle.giveBack(registers);
  }

  private static Stream streamOf(Part part, int access, int register, boolean isOverwritten) {
    return new Stream(
        register,
        part.table(access),
        part.body.rank + access,
        part.instruction(access).type(),
        isOverwritten);
  }

  private BitSet changingTables(LoopKey key) {
    BitSet changing = new BitSet();
    for (int table = 0; function.writes() && table < key.tableCount(); table++) {
      changing.set(table, key.isChanging(table));
    }
    return changing;
  }

  /** One thread's frame, which holds no caller's memory between runs. */
  private final class Registers {
    private final Frame frame = pipeline.newFrame(tile, tier);
    private final Object[] uniformValues = new Object[uniforms.length];
    private final long[] planeAndRow = new long[2];

    /** The lanes of a tile, and then the first lane's place in its row. */
    private final long[] lanes = new long[usesCoordinates ? tile + 1 : 1];

    /** For each stream, a tile that it is copied to first, if it needs one. */
    private final @Nullable Object[] copies = new Object[streams.length];

    Registers() {
      Arrays.setAll(lanes, lane -> lane);
      frame.bind(Leg.PLANES, planeAndRow, 0);
      frame.bind(Leg.ROWS, planeAndRow, 1);
      frame.bind(Leg.LANES, lanes, lanes.length - 1);
      for (int i = 0; i < uniforms.length; i++) {
        uniformValues[i] = JavaArrays.allocate(function.parameters().get(uniforms[i]), 1);
        frame.bind(uniforms[i], uniformValues[i], 0);
      }
      // A frame that takes rows has one stage, which loads all of a lane before it stores any.
      for (int i = 0; i < streams.length && !frame.takesRows(); i++) {
        copies[i] = streams[i].isOverwritten ? JavaArrays.allocate(streams[i].type, tile) : null;
      }
    }

    void run(Leg leg, Call call) {
      bind(leg, call);
      int length = leg.extent(Leg.LANES);
      int rows = leg.extent(Leg.ROWS);
      int together = sharesCalls() && frame.takesRows() ? rows : 1;
      for (int plane = 0; plane < leg.extent(Leg.PLANES); plane++) {
        for (int row = 0; row < rows; row += together) {
          for (int lane = 0; lane < length; lane += tile) {
            int count = Math.min(tile, length - lane);
            seek(leg, call, plane, row, lane, count);
            frame.runRows(count, together);
          }
        }
      }
      unbind();
    }

    private void bind(Leg leg, Call call) {
      for (int i = 0; i < uniforms.length; i++) {
        int number = uniforms[i] - DEPTH;
        int shared = call.numbers.length;
        JavaArrays.set(
            uniformValues[i],
            0,
            number < shared ? call.numbers[number] : leg.counters[number - shared]);
      }
      for (int i = 0; i < streams.length; i++) {
        Stream stream = streams[i];
        frame.bind(stream.register, copies[i] != null ? copies[i] : arrayOf(stream, call), 0);
        frame.setRowStep(stream.register, (int) leg.step(stream.counter, Leg.ROWS));
      }
      if (usesTables) {
        frame.bindTables(call.tables);
      }
    }

    private void seek(Leg leg, Call call, int plane, int row, int lane, int count) {
      planeAndRow[0] = plane;
      planeAndRow[1] = row;
      lanes[lanes.length - 1] = lane;
      for (int i = 0; i < streams.length; i++) {
        Stream stream = streams[i];
        int index =
            (int) (call.origin(stream.table) + leg.valueAt(stream.counter, plane, row, lane));
        if (copies[i] instanceof Object copy) {
          System.arraycopy(arrayOf(stream, call), index, copy, 0, count);
        } else {
          frame.seek(stream.register, index);
        }
      }
    }

    private void unbind() {
      for (Stream stream : streams) {
        frame.unbind(stream.register);
      }
      if (usesTables) {
        frame.unbindTables();
      }
    }

    private static Object arrayOf(Stream stream, Call call) {
      return requireNonNull(call.tables.get(stream.table).buffer().array());
    }
  }
}
