package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** Emits instructions for one lane. A guard is a branch, and a routine is a method of the class. */
final class ScalarEmitter implements Emitter {
  static final ClassDesc TABLE = ClassDesc.of(TableMemory.class.getName());
  private static final ClassDesc UPDATE = ClassDesc.of(AtomicUpdate.class.getName());
  private static final ClassDesc FAILURE = ClassDesc.of(Failure.class.getName());
  private static final ClassDesc INTERRUPTS = ClassDesc.of(Interrupts.class.getName());
  private static final Local NOTHING = new Local.Literal(ScalarType.BOOL, 0);

  private final CodeBuilder code;
  private final ScalarOps ops;
  private final GeneratedClass owner;
  private final Map<Integer, Integer> tableSlots = new HashMap<>();

  /** The variable that counts down to the next check for an interrupt, in a method with loops. */
  private int passesLeft = -1;

  ScalarEmitter(CodeBuilder code, GeneratedClass owner) {
    this.code = code;
    this.ops = new ScalarOps(code);
    this.owner = owner;
  }

  /** Starts a method that will hold these instructions: fetches their tables from its frame. */
  void prepare(List<Instruction> instructions) {
    for (Instruction instruction : instructions) {
      if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        prepare(body.instructions());
        if (passesLeft < 0) {
          passesLeft = code.allocateLocal(TypeKind.INT);
          code.loadConstant(Interrupts.PASSES_PER_CHECK).istore(passesLeft);
        }
      } else if (instruction.operation() instanceof Operation.TableAccess access) {
        tableSlots.computeIfAbsent(access.table(), this::fetchTable);
      }
    }
  }

  private int fetchTable(int number) {
    return Registers.keep(
        TypeKind.REFERENCE,
        Registers.pushField(code, "tables", TABLE.arrayType()).loadConstant(number).aaload());
  }

  GeneratedClass owner() {
    return owner;
  }

  CodeBuilder pushTable(int number) {
    return code.aload(Objects.requireNonNull(tableSlots.get(number)));
  }

  /** A new variable with this value. */
  Local copy(Local value) {
    push(value);
    return pop(value.type());
  }

  /**
   * Writes a loop whose pass gets the label of its exit. The check for an interrupt is in a second
   * loop around it, since a call inside would keep the JIT from hoisting loads.
   */
  void repeat(Consumer<Label> pass) {
    Label top = code.newLabel();
    Label end = code.newLabel();
    Label outer = code.newBoundLabel();
    code.iload(passesLeft).ifgt(top);
    code.invokestatic(INTERRUPTS, "check", ConstantDescs.MTD_void);
    code.loadConstant(Interrupts.PASSES_PER_CHECK).istore(passesLeft).labelBinding(top);
    pass.accept(end);
    code.iinc(passesLeft, -1).iload(passesLeft).ifgt(top);
    code.goto_(outer).labelBinding(end);
  }

  @Override
  public Local compute(Instruction instruction, List<Local> inputs) {
    ScalarType type = instruction.type();
    Operation operation = instruction.operation();
    if (operation instanceof Operation.Loop(ScalarFunction body)) {
      return loop(body, inputs);
    }
    if (operation instanceof Operation.Invoke invocation) {
      return invoke(invocation, inputs);
    }
    if (operation instanceof Operation.Guarded guarded) {
      return guarded(guarded, type, inputs);
    }
    if (operation == Primitive.SELECT) {
      Label otherwise = code.newLabel();
      Label end = code.newLabel();
      push(inputs.get(0)).ifeq(otherwise);
      push(inputs.get(1)).goto_(end).labelBinding(otherwise);
      push(inputs.get(2)).labelBinding(end);
    } else if (operation instanceof Operation.Call(Routine routine)) {
      call(routine, inputs);
    } else {
      inputs.forEach(this::push);
      ops.apply((Primitive) operation, inputs.getLast().type(), type);
    }
    return pop(type);
  }

  @Override
  public Local.Scalar load(ScalarType type, Runnable place) {
    place.run();
    code.arrayLoad(ScalarOps.elementKind(type));
    ops.normalize(type);
    return pop(type);
  }

  @Override
  public void store(Local value, Runnable place) {
    place.run();
    push(value).arrayStore(ScalarOps.elementKind(value.type()));
  }

  /** As {@link #load}, from an array of longs that hold bits. */
  Local loadBits(ScalarType type, Runnable place) {
    place.run();
    code.laload();
    ops.fromBits(type);
    return pop(type);
  }

  void storeBits(Local value, Runnable place) {
    place.run();
    push(value);
    ops.toBits(value.type());
    code.lastore();
  }

  CodeBuilder push(Local value) {
    if (value instanceof Local.Literal(ScalarType type, long bits)) {
      ops.constant(type, bits);
      return code;
    }
    return code.loadLocal(ScalarOps.kind(value.type()), ((Local.Scalar) value).slot());
  }

  @Override
  public void assign(List<? extends Local> variables, List<? extends Local> values) {
    values.forEach(this::push);
    for (Local variable : variables.reversed()) {
      code.storeLocal(ScalarOps.kind(variable.type()), ((Local.Scalar) variable).slot());
    }
  }

  private Local.Scalar pop(ScalarType type) {
    return new Local.Scalar(type, Registers.keep(ScalarOps.kind(type), code));
  }

  private void call(Routine routine, List<Local> arguments) {
    arguments.forEach(this::push);
    owner.invoke(code, routine);
  }

  private Local loop(ScalarFunction body, List<Local> inputs) {
    List<Local> arguments = new ArrayList<>(inputs);
    List<Local> variables = arguments.subList(0, body.results().size());
    variables.replaceAll(this::copy);
    repeat(
        end -> {
          push(variables.getFirst()).ifeq(end);
          assign(variables, inline(body, arguments));
        });
    return new Local.State(variables.subList(1, variables.size()));
  }

  private Local guarded(Operation.Guarded operation, ScalarType type, List<Local> inputs) {
    List<Local> operands = inputs.subList(1, inputs.size());
    boolean hasValue =
        !(operation instanceof Operation.Fail || operation instanceof Operation.Store);
    Local result = NOTHING;
    if (hasValue) {
      ops.constant(type, 0);
      result = pop(type);
    }
    Label skip = code.newLabel();
    push(inputs.getFirst()).ifeq(skip);
    if (operation instanceof Operation.RareCall(Routine routine)) {
      call(routine, operands);
    } else if (operation instanceof Operation.Fail(Failure failure)) {
      fail(failure, operands);
    } else {
      access((Operation.TableAccess) operation, type, operands);
    }
    if (result instanceof Local.Scalar variable) {
      code.storeLocal(ScalarOps.kind(type), variable.slot());
    }
    code.labelBinding(skip);
    return result;
  }

  private void fail(Failure failure, List<Local> details) {
    owner.pushConstant(code, failure, FAILURE);
    pushBits(details);
    code.invokeinterface(
            FAILURE, "toException", MethodTypeDesc.ofDescriptor("([J)Ljava/lang/RuntimeException;"))
        .athrow();
  }

  private Local invoke(Operation.Invoke invocation, List<Local> inputs) {
    ClassDesc function = ClassDesc.of(Function.class.getName());
    Label skip = code.newLabel();
    Label end = code.newLabel();
    push(inputs.getFirst()).ifeq(skip);
    owner.pushConstant(code, invocation.code(), function);
    pushBits(inputs.subList(1, inputs.size()));
    code.invokeinterface(
        function, "apply", MethodTypeDesc.of(ConstantDescs.CD_Object, ConstantDescs.CD_Object));
    code.checkcast(ConstantDescs.CD_long.arrayType()).goto_(end).labelBinding(skip);
    code.loadConstant(invocation.results().size()).newarray(TypeKind.LONG).labelBinding(end);
    List<Local> results = new ArrayList<>();
    for (ScalarType type : invocation.results()) {
      results.add(loadBits(type, () -> code.dup().loadConstant(results.size())));
    }
    code.pop();
    return new Local.State(results);
  }

  private void pushBits(List<Local> values) {
    code.loadConstant(values.size()).newarray(TypeKind.LONG);
    for (int i = 0; i < values.size(); i++) {
      int index = i;
      storeBits(values.get(i), () -> code.dup().loadConstant(index));
    }
  }

  private void access(Operation.TableAccess access, ScalarType type, List<Local> operands) {
    pushTable(access.table());
    push(operands.getFirst());
    boolean byIndex = operands.getFirst().type() == ScalarType.I32;
    if (access instanceof Operation.Load) {
      code.invokevirtual(
          TABLE,
          byIndex ? "element" : "get",
          MethodTypeDesc.ofDescriptor(byIndex ? "(I)J" : "(J)J"));
      ops.fromBits(type);
      return;
    }
    push(operands.get(1));
    ops.toBits(type);
    if (access instanceof Operation.Atomic atomic) {
      push(operands.getLast());
      ops.toBits(type);
      code.getstatic(UPDATE, atomic.update().name(), UPDATE);
      code.invokevirtual(
          TABLE, "update", MethodTypeDesc.ofDescriptor("(JJJ)J").insertParameterTypes(3, UPDATE));
      ops.fromBits(type);
    } else {
      code.invokevirtual(
          TABLE,
          byIndex ? "setElement" : "set",
          MethodTypeDesc.ofDescriptor(byIndex ? "(IJ)V" : "(JJ)V"));
    }
  }
}
