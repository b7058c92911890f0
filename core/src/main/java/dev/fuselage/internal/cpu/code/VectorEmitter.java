package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Emits instructions for a vector of lanes, all in one method, since a vector that crosses a call
 * is boxed. A bool is a mask. A vector with a failing or rare lane is abandoned to scalar code.
 */
final class VectorEmitter implements Emitter {
  private final CodeBuilder code;
  private final ScalarEmitter scalar;
  private final VectorOps ops;
  private final Label abandon;
  private final Runnable pushRareLimit;

  /** The lane type of masks that no comparison made: one that fills the machine's vector. */
  private final ScalarType maskLane;

  VectorEmitter(
      CodeBuilder code, ScalarEmitter scalar, int lanes, Label abandon, Runnable pushRareLimit) {
    this.code = code;
    this.scalar = scalar;
    this.ops = new VectorOps(code, lanes);
    this.abandon = abandon;
    this.pushRareLimit = pushRareLimit;
    this.maskLane =
        switch (Simd.bitSize() / lanes) {
          case 8 -> ScalarType.I8;
          case 16 -> ScalarType.I16;
          case 32 -> ScalarType.I32;
          default -> ScalarType.I64;
        };
  }

  @Override
  public Local compute(Instruction instruction, List<Local> inputs) {
    ScalarType type = instruction.type();
    return switch (instruction.operation()) {
      case Primitive primitive ->
          inputs.stream().anyMatch(Local.Lanes.class::isInstance)
              ? primitive(primitive, type, inputs)
              : scalar.compute(instruction, inputs);
      case Operation.Call(Routine routine) -> inline(routine.function(), inputs).getFirst();
      case Operation.Loop(ScalarFunction body) -> loop(body, inputs);
      case Operation.RareCall _ -> {
        push(inputs.getFirst());
        ops.trueCount();
        pushRareLimit.run();
        code.if_icmpge(abandon);
        yield new Local.Literal(type, 0);
      }
      case Operation.Fail _ -> {
        push(inputs.getFirst());
        ops.anyTrue().ifne(abandon);
        yield new Local.Literal(type, 0);
      }
      default -> throw new IllegalArgumentException(instruction + " has no vector form");
    };
  }

  @Override
  public Local load(ScalarType type, Runnable place) {
    ScalarType lane = type == ScalarType.BOOL ? maskLane : type.carrier();
    ops.species(lane);
    place.run();
    ops.load(type);
    return pop(type, lane);
  }

  @Override
  public void store(Local value, Runnable place) {
    if (value.type() == ScalarType.BOOL) {
      ops.storeMask(() -> push(value), place);
    } else {
      push(value);
      place.run();
      ops.store(value.type());
    }
  }

  @Override
  public void assign(List<? extends Local> variables, List<? extends Local> values) {
    for (int i = 0; i < values.size(); i++) {
      push(values.get(i), ((Local.Lanes) variables.get(i)).lane());
    }
    variables.reversed().forEach(variable -> code.astore(((Local.Lanes) variable).slot()));
  }

  private Local primitive(Primitive primitive, ScalarType type, List<Local> inputs) {
    Local first = inputs.getFirst();
    ScalarType operand = inputs.getLast().type();
    if (operand == ScalarType.BOOL) {
      ScalarType lane = laneOf(first instanceof Local.Lanes ? first : inputs.getLast());
      inputs.forEach(input -> push(input, lane));
      ops.maskLogic(primitive);
      return pop(type, lane);
    }
    if (primitive == Primitive.SELECT) {

      push(inputs.get(2));
      push(inputs.get(1));
      push(first, type.carrier());
      ops.blend(type);
      return pop(type, type.carrier());
    }
    push(first);
    if (primitive == Primitive.CONVERT) {
      ops.convert(operand, type);
    } else if (primitive == Primitive.BITCAST) {
      ops.bitcast(operand, type);
    } else if (primitive != Primitive.ABS || !operand.isUnsigned()) {
      operate(primitive, operand, inputs.subList(1, inputs.size()));
    }
    return pop(type, (primitive.isComparison() ? operand : type).carrier());
  }

  private void operate(Primitive primitive, ScalarType type, List<Local> others) {
    ops.operator(primitive, type);
    boolean shifts =
        primitive == Primitive.SHIFT_LEFT
            || primitive == Primitive.SHIFT_RIGHT
            || primitive == Primitive.ROTATE_LEFT;
    if (shifts && !(others.getFirst() instanceof Local.Lanes)) {
      scalar.push(others.getFirst());
      ops.lanewiseByScalar(type);
      return;
    }
    others.forEach(this::push);
    if (primitive.isComparison()) {
      ops.compare(type);
    } else {
      ops.lanewise(type, others.size() + 1);
    }
  }

  /** Runs the body while any lane is active; the others keep their state. */
  private Local loop(ScalarFunction body, List<Local> inputs) {
    List<Local> arguments = new ArrayList<>(inputs);
    List<Local.Lanes> variables = new ArrayList<>();
    for (int i = 0; i < body.results().size(); i++) {
      push(inputs.get(i));
      variables.add(pop(inputs.get(i).type(), laneOf(inputs.get(i))));
      arguments.set(i, variables.getLast());
    }
    Local active = variables.getFirst();
    scalar.repeat(
        end -> {
          push(active);
          ops.anyTrue().ifeq(end);
          List<Local> next = inline(body, arguments);
          next.set(0, primitive(Primitive.AND, ScalarType.BOOL, List.of(active, next.getFirst())));
          for (int i = 1; i < next.size(); i++) {
            next.set(i, select(active, next.get(i), variables.get(i)));
          }
          assign(variables, next);
        });
    return new Local.State(variables.subList(1, variables.size()));
  }

  private Local select(Local mask, Local whenTrue, Local whenFalse) {
    ScalarType type = whenTrue.type();
    if (type != ScalarType.BOOL) {
      return primitive(Primitive.SELECT, type, List.of(mask, whenTrue, whenFalse));
    }
    Local difference = primitive(Primitive.XOR, type, List.of(whenFalse, whenTrue));
    return primitive(
        Primitive.XOR,
        type,
        List.of(whenFalse, primitive(Primitive.AND, type, List.of(difference, mask))));
  }

  private ScalarType laneOf(Local value) {
    if (value instanceof Local.Lanes lanes) {
      return lanes.lane();
    }
    return value.type() == ScalarType.BOOL ? maskLane : value.type().carrier();
  }

  private void push(Local value) {
    push(value, laneOf(value));
  }

  /** A scalar is broadcast at each use, and the JIT moves that out of the loop. */
  private void push(Local value, ScalarType lane) {
    if (value instanceof Local.Lanes lanes) {
      code.aload(lanes.slot());
      if (lanes.lane() != lane) {
        ops.castMask(lane);
      }
    } else {
      ops.species(lane);
      scalar.push(value);
      ops.broadcast(value.type());
    }
  }

  private Local.Lanes pop(ScalarType type, ScalarType lane) {
    int slot = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(slot);
    return new Local.Lanes(type, slot, lane);
  }
}
