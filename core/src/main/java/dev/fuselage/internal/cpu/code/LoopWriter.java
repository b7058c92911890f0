package dev.fuselage.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes {@link Code#run}: fetch the registers, compute what is uniform, then loop. Each pass
 * stores only after all its loads and checks, so an output may be an input, and a pass can be
 * abandoned.
 */
final class LoopWriter {
  private static final int INDEX = 3;
  private static final int END = 4;

  /**
   * The JIT inlines no method of this many bytes. Inside its caller a loop would be short of
   * registers, and would be compiled again whenever a new stage came by.
   */
  static final int NEVER_INLINED = 326;

  /** A whole turn of a ring moves no register, which matters where a pass does little else. */
  private static final int MOST_UNROLLED_WEIGHT = 24;

  /** Only with such a limit does the JIT count an unrolled loop, and hoist its bounds checks. */
  private static final int FARTHEST_UNROLLED = 1 << 30;

  private static final Instruction ADD_BASE =
      new Instruction(Primitive.ADD, ScalarType.I64, List.of());

  private final CodeBuilder code;
  private final Signature signature;
  private final ScalarFunction function;
  private final Registers registers;
  private final ScalarEmitter scalar;

  /** The element at each register's offset, for the modes that read it before the loop. */
  private final Local[] heads;

  private final boolean[] uniform;
  private final Local[] values;

  private LoopWriter(CodeBuilder code, GeneratedClass owner, Signature signature) {
    this.code = code;
    this.signature = signature;
    this.function = signature.function();
    this.registers = new Registers(code, signature);
    this.scalar = new ScalarEmitter(code, owner);
    this.heads = new Local[signature.registerCount()];
    this.uniform = signature.uniformValues();
    this.values = new Local[uniform.length];
  }

  /** The method for vectors of {@code lanes} or, for 1, for scalars. */
  static void write(CodeBuilder code, GeneratedClass owner, Signature signature, int lanes) {
    // A branch of its own, so that a trial's empty calls leave the loop's profile alone.
    Label work = code.newLabel();
    code.iload(INDEX).iload(END).if_icmplt(work).iload(INDEX).ireturn().labelBinding(work);
    LoopWriter writer = new LoopWriter(code, owner, signature);
    writer.scalar.prepare(writer.function.instructions());
    if (signature.takesRows()) {
      writer.writeRows(lanes);
    } else {
      writer.startRow();
      writer.new Loop(lanes).write();
    }
    code.iload(INDEX).ireturn();
    for (int i = 0; i < NEVER_INLINED; i++) {
      code.nop();
    }
  }

  /** Each row is whole vectors and then scalars, since a return for the rest would cost a call. */
  private void writeRows(int lanes) {
    int first = code.allocateLocal(TypeKind.INT);
    int rowsLeft = code.allocateLocal(TypeKind.INT);

    code.iload(INDEX).istore(first);
    registers.pushField("rows", CD_int).istore(rowsLeft);

    Label row = code.newBoundLabel();
    code.iload(first).istore(INDEX);
    startRow();
    if (lanes > 1) {
      new Loop(lanes).write();
    }
    new Loop(1).write();
    registers.nextRow();
    code.iinc(rowsLeft, -1).iload(rowsLeft).ifgt(row);
  }

  private void startRow() {
    for (int register = 0; register < heads.length; register++) {
      Mode mode = modeOf(register);
      if (mode == Mode.UNIFORM || mode == Mode.POSITION || mode == Mode.CARRIED) {
        heads[register] = scalar.load(signature.registerType(register), head(register));
      }
    }
    for (int i = 0; i < values.length; i++) {
      if (uniform[i]) {
        values[i] = scalar.emit(function.instruction(i), values, register -> heads[register]);
      }
    }
  }

  private Runnable head(int register) {
    return () -> {
      registers.pushArray(register);
      registers.pushOffset(register);
    };
  }

  private Runnable lane(int register, int ahead) {
    return () -> {
      registers.pushArray(register).iload(INDEX);
      if (modeOf(register).isRing()) {
        code.loadConstant(ahead).iadd().loadConstant(signature.ringLength() - 1).iand();
      }
      if (modeOf(register) != Mode.POSITION) {
        registers.pushOffset(register).iadd();
      }
    };
  }

  private Mode modeOf(int register) {
    return register < signature.modes().size() ? signature.modes().get(register) : Mode.STREAM;
  }

  /** The passes over as many whole vectors, or scalars, as the row has left. */
  private final class Loop {
    private final int lanes;

    private final Label exit = code.newLabel();
    private final Emitter emitter;

    /**
     * In vector code, the vectors of each ring, starting with the one that the next pass updates.
     */
    private final Map<Integer, List<Local>> rings = new LinkedHashMap<>();

    Loop(int lanes) {
      this.lanes = lanes;
      this.emitter =
          lanes == 1
              ? scalar
              : new VectorEmitter(
                  code, scalar, lanes, exit, () -> registers.pushField("rareLimit", CD_int));
    }

    void write() {
      loadRings();
      int turn = rings.isEmpty() ? 1 : signature.ringLength() / lanes;
      if (turn > 1 && turn * Simd.weightOf(function) <= MOST_UNROLLED_WEIGHT) {
        Label rest = code.newLabel();
        repeat(turn, rest);
        code.labelBinding(rest);
      }
      repeat(1, exit);
      code.labelBinding(exit);
      storeState();
    }

    /** Makes so many passes at a time for as long as they fit, and then goes to {@code done}. */
    private void repeat(int passes, Label done) {
      int end = code.allocateLocal(TypeKind.INT);
      code.iload(END).loadConstant(1 - passes * lanes).iadd();
      if (passes > 1) {
        code.loadConstant(FARTHEST_UNROLLED)
            .invokestatic(CD_Integer, "min", MethodTypeDesc.of(CD_int, CD_int, CD_int));
      }
      code.istore(end);
      Label top = code.newBoundLabel();
      code.iload(INDEX).iload(end).if_icmpge(done);
      for (int pass = 0; pass < passes; pass++) {
        for (int i = 0; i < values.length; i++) {
          if (!uniform[i]) {
            values[i] = emitter.emit(function.instruction(i), values, this::argument);
          }
        }
        storeResults(Emitter.pick(values, function.results()));
        code.iinc(INDEX, lanes);
      }
      code.goto_(top);
    }

    private void loadRings() {
      for (int register = 0; register < heads.length; register++) {
        if (modeOf(register).isRing() && lanes > 1) {
          List<Local> vectors = new ArrayList<>();
          for (int ahead = 0; ahead < signature.ringLength(); ahead += lanes) {
            vectors.add(emitter.load(signature.registerType(register), lane(register, ahead)));
          }
          rings.put(register, vectors);
        }
      }
    }

    private Local argument(int register) {
      ScalarType type = signature.registerType(register);
      return switch (modeOf(register)) {
        case UNIFORM, CARRIED -> heads[register];
        case STREAM, ACCUMULATED, RING, SHORT_RING, FIXED_RING ->
            rings.get(register) instanceof List<Local> ring
                ? ring.getFirst()
                : emitter.load(type, lane(register, 0));
        case POSITION ->
            emitter.compute(
                ADD_BASE, List.of(emitter.load(type, lane(register, 0)), heads[register]));
      };
    }

    private void storeResults(List<Local> results) {
      int parameters = signature.modes().size();
      int outputs = signature.outputCount();
      List<Local> carried = new ArrayList<>();
      List<Local> next = new ArrayList<>();
      for (int i = 0; i < results.size(); i++) {
        int register = i < outputs ? parameters + i : parameters - results.size() + i;
        if (modeOf(register) == Mode.CARRIED) {
          carried.add(heads[register]);
          next.add(results.get(i));
        } else if (rings.get(register) instanceof List<Local> ring) {
          // Each pass turns the ring by one vector.
          carried.addAll(ring);
          next.addAll(ring.subList(1, ring.size()));
          next.add(results.get(i));
        } else {
          emitter.store(results.get(i), lane(register, 0));
        }
      }
      emitter.assign(carried, next);
    }

    private void storeState() {
      for (int register = 0; register < heads.length; register++) {
        if (modeOf(register) == Mode.CARRIED) {
          scalar.store(heads[register], head(register));
        }
      }
      rings.forEach(
          (register, vectors) -> {
            for (int i = 0; i < vectors.size(); i++) {
              emitter.store(vectors.get(i), lane(register, i * lanes));
            }
          });
    }
  }
}
