package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Ramps;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.loop.Variation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Writes {@link Code#run}. Each pass stores only after all its loads and checks, so an output may
 * be an input, and a pass can be abandoned.
 */
final class NestWriter {
  /**
   * The JIT inlines no method of this many bytes. Inside its caller a loop would be short of
   * registers, and would be compiled again whenever a new nest came by.
   */
  private static final int NEVER_INLINED = 326;

  /** Only with such a limit does the JIT count a loop of long strides, and hoist its checks. */
  private static final int FARTHEST_LANE = 1 << 30;

  private static final int ROW = 3;
  private static final int END_ROW = 4;
  private static final int FROM = 5;
  private static final int TO = 6;

  private final CodeBuilder code;
  private final LoopNest nest;
  private final Unrolling unrolling;
  private final ScalarFunction function;

  /** For each instruction, whether it holds for all of a row, and for all of a lane's terms. */
  private final boolean[] holdsForRow;

  private final boolean[] holdsForLane;
  private final Registers registers;
  private final ScalarEmitter scalar;
  private final Emitter emitter;
  private final int lane;
  private final Label exit;

  /** The arguments that {@link Ramps} adds. */
  private final List<Local> further = new ArrayList<>();

  private NestWriter(CodeBuilder code, GeneratedClass owner, LoopNest nest, Unrolling unrolling) {
    this.code = code;
    this.nest = nest;
    this.unrolling = unrolling;
    this.registers = new Registers(code, nest);
    this.scalar = new ScalarEmitter(code, owner);
    this.lane = Registers.keep(TypeKind.INT, code.iload(FROM));
    this.exit = code.newLabel();
    scalar.prepare(nest.function().instructions());
    if (unrolling.lanes() == 1) {
      this.function = nest.function();
      this.emitter = scalar;
    } else {
      Variation lowered = Ramps.lower(nest);
      VectorEmitter vector = new VectorEmitter(code, scalar, unrolling, lowered, exit);
      this.function = lowered.function();
      this.emitter = vector;
      addRampArguments(vector);
    }
    this.holdsForRow = dependingOn(Stepping::isFixed);
    this.holdsForLane =
        dependingOn(stepping -> stepping.isFixed() || (!nest.isMap() && stepping.perTerm() == 0));
  }

  static void write(CodeBuilder code, GeneratedClass owner, LoopNest nest, Unrolling unrolling) {
    // A branch of its own, so that a trial's empty calls leave the loops' profile alone.
    Label work = code.newLabel();
    code.iload(TO)
        .iload(FROM)
        .isub()
        .loadConstant(unrolling.width())
        .if_icmpge(work)
        .iload(FROM)
        .ireturn()
        .labelBinding(work);
    new NestWriter(code, owner, nest, unrolling).writeRows();
    for (int i = 0; i < NEVER_INLINED; i++) {
      code.nop();
    }
  }

  private void addRampArguments(VectorEmitter vector) {
    boolean isWanted = function.usedParameters().get(nest.function().parameters().size());
    Local lastLane = new Local.Literal(ScalarType.I64, unrolling.width() - 1);
    further.addAll(List.of(isWanted ? vector.laneNumbers() : lastLane, lastLane));
    for (int input = 0; input < nest.inputCount(); input++) {
      Stepping stepping = nest.operands().get(input);
      if (stepping.isPosition() && stepping.perLane() != 0) {
        further.add(new Local.Scalar(nest.typeOf(input), registers.laneStep(input)));
      }
    }
  }

  /** For each instruction of the function that is written, whether only such inputs decide it. */
  private boolean[] dependingOn(Predicate<Stepping> test) {
    int given = nest.function().parameters().size();
    return function.dependsOnlyOn(
        index ->
            index >= given || (index < nest.inputCount() && test.test(nest.operands().get(index))));
  }

  private void writeRows() {
    code.iload(TO).loadConstant(1 - unrolling.width()).iadd().loadConstant(FARTHEST_LANE);
    int endLane = Registers.keep(TypeKind.INT, least());
    // Rows that go side by side lie far apart, so that each is a stream for the prefetcher.
    code.iload(END_ROW).iload(ROW).isub().loadConstant(unrolling.rows() - 1).iadd();
    int share = Registers.keep(TypeKind.INT, code.loadConstant(unrolling.rows()).idiv());
    count(
        ROW,
        Registers.keep(TypeKind.INT, code.iload(ROW).iload(share).iadd()),
        1,
        () -> {
          List<Row> rows = new ArrayList<>();
          for (int ahead = 0; ahead < unrolling.rows(); ahead++) {
            rows.add(new Row(ahead == 0 ? ROW : rowAhead(ahead, share)));
          }
          code.iload(FROM).istore(lane);
          count(lane, endLane, unrolling.width(), () -> writePass(rows));
        });
    code.labelBinding(exit).iload(lane).ireturn();
  }

  /** One past the last row is the pass's first again, which stores the same results twice. */
  private int rowAhead(int shares, int share) {
    // With no branch, which a sample might never take.
    int distance = Registers.keep(TypeKind.INT, code.iload(share).loadConstant(shares).imul());
    code.iload(ROW).iload(distance).iadd().iload(END_ROW).isub().loadConstant(-1).ishr();
    return Registers.keep(TypeKind.INT, code.iload(distance).iand().iload(ROW).iadd());
  }

  private void writePass(List<Row> rows) {
    // A vector emitter writes all the vectors of a row at once, so that they share what is uniform.
    int perRow = unrolling.lanes() == 1 ? unrolling.vectors() : 1;
    List<Chain> chains = new ArrayList<>();
    for (Row row : rows) {
      for (int ahead = 0; ahead < perRow; ahead++) {
        chains.add(new Chain(row, ahead));
      }
    }
    if (nest.terms() == Stepping.ANY) {
      int term = Registers.keep(TypeKind.INT, code.iconst_0());
      int end = Registers.keep(TypeKind.INT, Registers.pushField(code, "terms", CD_int));
      count(term, end, 1, () -> writeTerm(chains, () -> code.iload(term)));
    }
    for (int i = 0; i < nest.terms(); i++) {
      int term = i;
      writeTerm(chains, () -> code.loadConstant(term));
    }
    chains.forEach(Chain::storeTotals);
  }

  private void writeTerm(List<Chain> chains, Runnable term) {
    Map<Integer, Local> repeated = new HashMap<>();
    for (Chain chain : chains) {
      // Scalar chains lie in one row.
      chain.step(term, unrolling.lanes() == 1 ? new HashMap<>() : repeated);
    }
  }

  /**
   * With its test anywhere but last, the JIT may fail on a long body. With none before it, the JIT
   * may not count the loop, and so keeps its checks.
   */
  private void count(int counter, int end, int stride, Runnable body) {
    Label done = code.newLabel();
    code.iload(counter).iload(end).if_icmpge(done);
    Label top = code.newBoundLabel();
    body.run();
    code.iinc(counter, stride).iload(counter).iload(end).if_icmplt(top).labelBinding(done);
  }

  private CodeBuilder least() {
    return code.invokestatic(CD_Integer, "min", MethodTypeDesc.of(CD_int, CD_int, CD_int));
  }

  private Local read(int operand, int index) {
    Stepping stepping = nest.operands().get(operand);
    if (stepping.isPosition()) {
      return new Local.Scalar(nest.typeOf(operand), index);
    }
    if (emitter instanceof VectorEmitter vector
        && stepping.perLane() != 0
        && stepping.perLane() != 1) {
      return vector.loadStrided(nest.typeOf(operand), stepping.perLane(), place(operand, index));
    }
    return (stepping.perLane() == 0 ? scalar : emitter)
        .load(nest.typeOf(operand), place(operand, index));
  }

  private Runnable place(int operand, int index) {
    return () -> {
      registers.pushArray(operand);
      code.iload(index);
    };
  }

  /** Where a row starts, and the values that hold for all of it. */
  private final class Row {
    final int[] starts = new int[nest.operands().size()];
    final Local[] values = new Local[holdsForRow.length];

    Row(int row) {
      for (int operand = 0; operand < starts.length; operand++) {
        starts[operand] =
            registers.moved(operand, registers.offset(operand), Frame.ROW, () -> code.iload(row));
      }
      int given = nest.function().parameters().size();
      for (int i = 0; i < values.length; i++) {
        if (holdsForRow[i]) {
          values[i] =
              emitter.emit(
                  function.instruction(i),
                  values,
                  index -> index < given ? read(index, starts[index]) : further.get(index - given));
        }
      }
    }
  }

  /** The terms of one lane, or of a row's vectors, with their totals in variables. */
  private final class Chain {
    private final Local[] fixed;
    private final int[] starts = new int[nest.operands().size()];
    private final List<Local> totals = new ArrayList<>();
    private final int firstTotal = nest.inputCount() + nest.outputCount();

    Chain(Row row, int ahead) {
      this.fixed = row.values.clone();
      for (int operand = 0; operand < starts.length; operand++) {
        starts[operand] =
            registers.moved(
                operand,
                row.starts[operand],
                Frame.LANE,
                () -> code.iload(lane).loadConstant(ahead).iadd());
      }
      for (int i = 0; i < fixed.length; i++) {
        if (holdsForLane[i] && !holdsForRow[i]) {
          fixed[i] =
              emitter.emit(function.instruction(i), fixed, index -> read(index, starts[index]));
        }
      }
      for (int operand = firstTotal; operand < starts.length; operand++) {
        totals.add(emitter.load(nest.typeOf(operand), place(operand, starts[operand])));
      }
    }

    /** With {@code repeated} what the rows before it have read of the inputs that repeat. */
    void step(Runnable term, Map<Integer, Local> repeated) {
      Local[] values = fixed.clone();
      for (int i = 0; i < values.length; i++) {
        if (!holdsForLane[i]) {
          values[i] =
              emitter.emit(
                  function.instruction(i),
                  values,
                  index ->
                      index < nest.inputCount()
                          ? input(index, term, repeated)
                          : totals.get(index - nest.inputCount()));
        }
      }
      List<Local> results = Emitter.pick(values, function.results());
      for (int i = 0; i < nest.outputCount(); i++) {
        int operand = nest.operandOfResult(i);
        Runnable place = place(operand, at(operand, term));
        if (emitter instanceof VectorEmitter vector
            && nest.operands().get(operand).perLane() == -1) {
          vector.storeBackwards(results.get(i), place);
        } else {
          emitter.store(results.get(i), place);
        }
      }
      emitter.assign(totals, results.subList(nest.outputCount(), results.size()));
    }

    void storeTotals() {
      for (int operand = firstTotal; operand < starts.length; operand++) {
        emitter.store(totals.get(operand - firstTotal), place(operand, starts[operand]));
      }
    }

    private Local input(int operand, Runnable term, Map<Integer, Local> repeated) {
      return nest.operands().get(operand).repeats()
          ? repeated.computeIfAbsent(operand, _ -> read(operand, at(operand, term)))
          : read(operand, at(operand, term));
    }

    private int at(int operand, Runnable term) {
      return registers.moved(operand, starts[operand], Frame.TERM, term);
    }
  }
}
