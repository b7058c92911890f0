package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes {@link Code#run}: fetch the registers, compute what is uniform, then loop. Each pass
 * stores only after all its loads and checks, so an output may be an input, and a pass can be
 * abandoned.
 */
final class LoopWriter {
  private static final int FRAME = 1;
  private static final int REGISTERS = 2;
  private static final int INDEX = 3;
  private static final int END = 4;
  private static final Instruction ADD_BASE =
      new Instruction(Primitive.ADD, ScalarType.I64, List.of());

  private final CodeBuilder code;
  private final Signature signature;
  private final ScalarFunction function;
  private final int lanes;
  private final Label exit;
  private final ScalarEmitter scalar;
  private final Emitter emitter;
  private final int[] arraySlots;
  private final int[] offsetSlots;

  /** The element at each register's offset, for the modes that read it before the loop. */
  private final Local[] heads;

  /** In vector code, the vectors of each ring, starting with the one that the next pass updates. */
  private final Map<Integer, List<Local>> rings = new LinkedHashMap<>();

  LoopWriter(CodeBuilder code, GeneratedClass owner, Signature signature, int lanes) {
    this.code = code;
    this.signature = signature;
    this.function = signature.function();
    this.lanes = lanes;
    this.exit = code.newLabel();
    this.scalar = new ScalarEmitter(code, owner);
    this.emitter =
        lanes == 1
            ? scalar
            : new VectorEmitter(
                code, scalar, lanes, exit, () -> frameField("rareLimit", ConstantDescs.CD_int));
    this.arraySlots = new int[signature.registerCount()];
    this.offsetSlots = new int[arraySlots.length];
    this.heads = new Local[arraySlots.length];
  }

  void write() {
    // A branch of its own, so that a trial's empty calls leave the loop's profile alone.
    Label work = code.newLabel();
    code.iload(INDEX).iload(END).if_icmplt(work).iload(INDEX).ireturn().labelBinding(work);
    for (int register = 0; register < arraySlots.length; register++) {
      fetch(register);
    }
    fetchTables();
    Local[] values = new Local[function.instructions().size()];
    boolean[] uniform = signature.uniformValues();
    for (int i = 0; i < values.length; i++) {
      if (uniform[i]) {
        values[i] = scalar.emit(function.instruction(i), values, this::argument);
      }
    }
    code.iinc(END, 1 - lanes);
    Label top = code.newBoundLabel();
    code.iload(INDEX).iload(END).if_icmpge(exit);
    for (int i = 0; i < values.length; i++) {
      if (!uniform[i]) {
        values[i] = emitter.emit(function.instruction(i), values, this::argument);
      }
    }
    storeResults(Emitter.pick(values, function.results()));
    code.iinc(INDEX, lanes).goto_(top).labelBinding(exit);
    for (int register = 0; register < arraySlots.length; register++) {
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
    code.iload(INDEX).ireturn();
  }

  private void fetch(int register) {
    ScalarType type = signature.registerType(register);
    arraySlots[register] = code.allocateLocal(TypeKind.REFERENCE);
    offsetSlots[register] = code.allocateLocal(TypeKind.INT);
    frameField("arrays", ConstantDescs.CD_Object.arrayType())
        .aload(REGISTERS)
        .loadConstant(register)
        .iaload()
        .aaload();
    code.checkcast(ScalarOps.elementKind(type).upperBound().arrayType())
        .astore(arraySlots[register]);
    frameField("offsets", ConstantDescs.CD_int.arrayType())
        .aload(REGISTERS)
        .loadConstant(register)
        .iaload()
        .iaload();
    code.istore(offsetSlots[register]);
    Mode mode = modeOf(register);
    if (mode == Mode.UNIFORM || mode == Mode.POSITION || mode == Mode.CARRIED) {
      heads[register] = scalar.load(type, head(register));
    } else if (mode == Mode.RING && lanes > 1) {
      List<Local> vectors = new ArrayList<>();
      for (int ahead = 0; ahead < signature.ringLength(); ahead += lanes) {
        vectors.add(emitter.load(type, lane(register, ahead)));
      }
      rings.put(register, vectors);
    }
  }

  private void fetchTables() {
    BitSet fetched = new BitSet();
    for (Instruction access : function.tableAccesses()) {
      int table = ((Operation.TableAccess) access.operation()).table();
      if (!fetched.get(table)) {
        fetched.set(table);
        frameField("tables", ClassDesc.of(Table.class.getName()).arrayType())
            .loadConstant(table)
            .aaload();
        scalar.defineTable(table);
      }
    }
  }

  private Local argument(int register) {
    ScalarType type = signature.registerType(register);
    return switch (modeOf(register)) {
      case UNIFORM, CARRIED -> heads[register];
      case STREAM, ACCUMULATED, RING ->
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
        // Turning the ring by one vector takes the place of unrolling the loop.
        carried.addAll(ring);
        next.addAll(ring.subList(1, ring.size()));
        next.add(results.get(i));
      } else {
        emitter.store(results.get(i), lane(register, 0));
      }
    }
    emitter.assign(carried, next);
  }

  private Runnable head(int register) {
    return () -> code.aload(arraySlots[register]).iload(offsetSlots[register]);
  }

  private Runnable lane(int register, int ahead) {
    return () -> {
      code.aload(arraySlots[register]).iload(INDEX);
      if (modeOf(register) == Mode.RING) {
        code.loadConstant(ahead).iadd().loadConstant(signature.ringLength() - 1).iand();
      }
      if (modeOf(register) != Mode.POSITION) {
        code.iload(offsetSlots[register]).iadd();
      }
    };
  }

  private Mode modeOf(int register) {
    return register < signature.modes().size() ? signature.modes().get(register) : Mode.STREAM;
  }

  private CodeBuilder frameField(String name, ClassDesc type) {
    return code.aload(FRAME).getfield(GeneratedClass.FRAME, name, type);
  }
}
