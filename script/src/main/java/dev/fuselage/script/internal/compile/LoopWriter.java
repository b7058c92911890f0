package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.Lease;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a routine as the one method of a hidden class.
 *
 * <p>A check that fails throws, and one handler around all the blocks leaves for the interpreter.
 * That keeps the code short, and lets it use the JDK's checked methods, which the JIT reduces to a
 * compare or an overflow flag.
 */
final class LoopWriter {

  private static final int CELLS = 1;
  private static final int LEASES = 2;
  private static final int LINES = 3;
  private static final ClassDesc LEASE = MethodWriter.named(Lease.class);

  private final CodeBuilder code;
  private final MethodWriter out;
  private final Routine.Ports ports;
  private final Map<Routine.Block, Label> labels = new IdentityHashMap<>();

  /** The variable for the tag of each kept register. */
  private final Map<Integer, Integer> tags = new TreeMap<>();

  private final Label leave;
  private final int step;
  private final int passes;

  private LoopWriter(MethodWriter out, Routine routine) {
    this.code = out.code();
    this.out = out;
    this.ports = routine.ports();
    this.leave = code.newLabel();
    this.step = code.allocateLocal(TypeKind.INT);
    this.passes = code.allocateLocal(TypeKind.LONG);
    for (Routine.Block block : routine.blocks()) {
      labels.put(block, code.newLabel());
    }
  }

  static CompiledLoop compile(Routine routine) {
    MethodTypeDesc run =
        MethodTypeDesc.of(
            ConstantDescs.CD_int,
            ConstantDescs.CD_long.arrayType(),
            LEASE.arrayType(),
            MemoryWriter.LINE.arrayType());
    return GeneratedClass.instantiate(
        CompiledLoop.class,
        "ScriptLoop",
        run,
        out -> new LoopWriter(out, routine).write(routine.blocks()));
  }

  private void write(List<Routine.Block> blocks) {
    code.iconst_0().istore(step).lconst_0().lstore(passes);
    clearOutputs();
    loadInputs();
    out.memory().begin(ports);
    Label start = code.newBoundLabel();
    for (int i = 0; i < blocks.size(); i++) {
      code.labelBinding(labelOf(blocks.get(i)));
      for (Routine.Action action : blocks.get(i).actions) {
        write(action, i + 1 < blocks.size() ? blocks.get(i + 1) : null);
        out.releaseScratch();
      }
    }
    Label failure = code.newBoundLabel();
    code.exceptionCatch(start, failure, failure, MethodWriter.named(RuntimeException.class));
    code.pop().iload(step).iconst_m1().ixor().istore(step);
    code.labelBinding(leave);
    storeOutputs();
    code.iload(step).ireturn();
  }

  private void write(Routine.Action action, Routine.@Nullable Block following) {
    switch (action) {
      case Routine.Assign(Value.Local target, Value value, int output) -> {
        value.push(out);
        out.store(target);
        if (output >= 0) {
          code.loadConstant(Routine.Ports.tagOf(output))
              .istore(requireNonNull(tags.get(target.register())));
        }
      }
      case Routine.Store(Value place, Value value) -> out.memory().store(place, value);
      case Routine.Write(Value call) -> {
        call.push(out);
        code.pop();
        out.memory().forgetStores(call.array().element());
      }
      case Routine.Count(Value more) -> {
        more.push(out);
        code.lload(passes).ladd().lstore(passes);
      }
      case Routine.Branch(Value condition, boolean when, Routine.Block to) -> {
        condition.push(out);
        code.branch(when ? Opcode.IFNE : Opcode.IFEQ, labelOf(to));
      }
      case Routine.Goto(Routine.Block to) -> {
        if (to != following) {
          code.goto_(labelOf(to));
        }
      }
      case Routine.Control(Instruction instruction) -> control(instruction);
    }
  }

  private void control(Instruction instruction) {
    if (instruction instanceof Instruction.Begin begin) {
      code.loadConstant(begin.step()).istore(step);

    } else if (instruction instanceof Instruction.Pause) {
      // A mask, since the JIT would take a comparison for the loop's own test, and optimise badly.
      code.lload(passes)
          .loadConstant(-Instruction.Pause.PASSES)
          .land()
          .lconst_0()
          .lcmp()
          .ifne(leave);
    } else {
      code.goto_(leave);
    }
  }

  /** The way out reads them all, so the verifier wants them all set. */
  private void clearOutputs() {
    for (Value.Local output : ports.outputs()) {
      if (output.type() instanceof Type.OfLine) {
        code.aconst_null();
      } else {
        code.iconst_0().conversion(TypeKind.INT, output.type().kind());
      }
      out.store(output);
      if (!tags.containsKey(output.register())) {
        int tag = code.allocateLocal(TypeKind.INT);
        code.loadConstant(Routine.Ports.UNTOUCHED).istore(tag);
        tags.put(output.register(), tag);
      }
    }
  }

  private void loadInputs() {
    for (int i = 0; i < ports.inputs().size(); i++) {
      Value.Local input =
          new Value.Local(ports.inputs().get(i).register(), ports.inputTypes().get(i));
      if (input.type() instanceof Type.Scalar) {
        code.aload(CELLS).loadConstant(ports.inputCell(i)).laload();
        out.elements().fromBits(input.element());
        out.store(input);
      } else if (input.type() instanceof Type.View array) {
        loadArray(array);
        out.store(input);
      }
    }
  }

  /** Sets an array's variables, and pushes its offset. */
  private void loadArray(Type.View array) {
    MethodWriter.ArraySlots slots = out.arraySlots(array);
    code.aload(LEASES).loadConstant(array.origin()).aaload();
    code.dup().invokevirtual(LEASE, "elements", MethodTypeDesc.of(ConstantDescs.CD_Object));
    code.checkcast(array.element().elementKind().upperBound().arrayType()).astore(slots.elements());
    for (int axis = 0; axis < array.rank(); axis++) {
      code.dup()
          .loadConstant(axis)
          .invokevirtual(LEASE, "extent", MethodTypeDesc.ofDescriptor("(I)J"))
          .lstore(slots.extent(axis));
      code.dup()
          .loadConstant(axis)
          .invokevirtual(LEASE, "stride", MethodTypeDesc.ofDescriptor("(I)I"))
          .istore(slots.stride(axis));
    }
    code.invokevirtual(LEASE, "offset", MethodTypeDesc.of(ConstantDescs.CD_int));
  }

  private void storeOutputs() {
    code.aload(CELLS).loadConstant(Routine.Ports.PASSES).lload(passes).lastore();
    for (int i = 0; i < ports.outputs().size(); i++) {
      Value.Local output = ports.outputs().get(i);
      if (output.type() instanceof Type.OfLine) {
        code.aload(LINES).loadConstant(i);
        output.push(out);
        code.aastore();
        continue;
      }
      code.aload(CELLS).loadConstant(ports.outputCell(i));
      output.push(out);
      out.elements()
          .toBits(output.type() instanceof Type.Scalar ? output.element() : ElementType.INT32);
      code.lastore();
    }
    for (Map.Entry<Integer, Integer> tag : tags.entrySet()) {
      code.aload(CELLS)
          .loadConstant(ports.tagCell(tag.getKey()))
          .iload(tag.getValue())
          .i2l()
          .lastore();
    }
  }

  private Label labelOf(Routine.Block block) {
    return requireNonNull(labels.get(block));
  }
}
