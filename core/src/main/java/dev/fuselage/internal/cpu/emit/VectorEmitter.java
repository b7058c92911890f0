package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_int;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.loop.Variation;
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
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Emits instructions for a few vectors side by side, all in one method, since a vector that crosses
 * a call is boxed. A bool is a mask, and what all lanes share stays scalar. A pass with a failing
 * or rare lane is abandoned to scalar code.
 */
final class VectorEmitter implements Emitter {

  private final CodeBuilder code;
  private final ScalarEmitter scalar;
  private final Unrolling unrolling;
  private final VectorOps ops;
  private final Label abandon;

  /** For each loop of the function, however deep, how its body varies. */
  private final Map<Instruction, Variation> loops = new IdentityHashMap<>();

  private final LaneLoads loads;

  /** The lane type of masks that no comparison made: one that fills the machine's vector. */
  private final ScalarType maskLane;

  VectorEmitter(
      CodeBuilder code,
      ScalarEmitter scalar,
      Unrolling unrolling,
      Variation variation,
      Label abandon) {
    this.code = code;
    this.scalar = scalar;
    this.unrolling = unrolling;
    this.ops = new VectorOps(code, unrolling.lanes());
    this.abandon = abandon;
    this.maskLane =
        switch (Simd.bitSize() / unrolling.lanes()) {
          case 8 -> ScalarType.I8;
          case 16 -> ScalarType.I16;
          case 32 -> ScalarType.I32;
          default -> ScalarType.I64;
        };
    this.loads = new LaneLoads(code, scalar, variation.function(), unrolling.width(), abandon);
    noteLoops(variation);
  }

  @Override
  public Local compute(Instruction instruction, List<Local> inputs) {
    ScalarType type = instruction.type();
    return switch (instruction.operation()) {
      case Operation.Loop(ScalarFunction body) -> loop(body, loops.get(instruction), inputs);
      case Operation.Load(int table) ->
          inputs.size() == 3
              ? load(type, loads.alongRamp(table, inputs.get(1), inputs.get(2)))
              : inputs.get(1) instanceof Local.Lanes offsets
                  ? load(type, loads.gathered(table, place -> store(offsets, place)))
                  : loads.uniform(type, table, inputs.get(1));
      case Operation.Fail _, Operation.RareCall _ -> {
        abandonIf(inputs.getFirst(), instruction.operation() instanceof Operation.RareCall);
        yield new Local.Literal(type, 0);
      }
      case Operation.Guarded _ ->
          throw new IllegalArgumentException(instruction + " has no vector form");
      case Operation.Call(Routine routine) when anyVaries(inputs) ->
          inline(routine.function(), inputs).getFirst();
      case Primitive primitive when anyVaries(inputs) -> primitive(primitive, type, inputs);
      default -> scalar.compute(instruction, inputs);
    };
  }

  @Override
  public Local load(ScalarType type, Runnable place) {
    ScalarType lane = type == ScalarType.BOOL ? maskLane : type.carrier();
    return each(
        type,
        lane,
        vector -> {
          ops.species(lane);
          pushPlace(place, vector);
          ops.load(type);
        });
  }

  @Override
  public void store(Local value, Runnable place) {
    if (value.type() == ScalarType.BOOL) {
      ops.storeMasks(unrolling.vectors(), vector -> push(value, vector), place);
      return;
    }
    for (int vector = 0; vector < unrolling.vectors(); vector++) {
      int number = vector;
      push(value, vector);
      ops.store(value.type(), () -> pushPlace(place, number));
    }
  }

  @Override
  public void assign(List<? extends Local> variables, List<? extends Local> values) {
    for (int i = 0; i < values.size(); i++) {
      if (variables.get(i) instanceof Local.Lanes variable) {
        for (int vector = 0; vector < unrolling.vectors(); vector++) {
          push(values.get(i), variable.lane(), vector);
        }
      } else {
        scalar.push(values.get(i));
      }
    }
    for (Local variable : variables.reversed()) {
      if (variable instanceof Local.Lanes lanes) {
        lanes.slots().reversed().forEach(code::astore);
      } else {
        code.storeLocal(ScalarOps.kind(variable.type()), ((Local.Scalar) variable).slot());
      }
    }
  }

  /** Loads lanes that lie a short step apart, by shuffling the runs that span them. */
  Local loadStrided(ScalarType type, int step, Runnable place) {
    int lanes = unrolling.lanes();
    int runs = Math.abs(step);
    int lowest = Math.min(0, step * (lanes - 1));
    // The last run overlaps the one before, so as to end at the last lane.
    int lastStart = runs * (lanes - 1) + 1 - lanes;
    return each(
        type,
        type.carrier(),
        vector -> {
          for (int run = 0; run < runs; run++) {
            int start = Math.min(run * lanes, lastStart);
            int[] sources = new int[lanes];
            boolean[] isHere = new boolean[lanes];
            for (int lane = 0; lane < lanes; lane++) {
              int at = step * lane - lowest;
              isHere[lane] = at / lanes == run;
              sources[lane] = isHere[lane] ? at - start : 0;
            }
            ops.species(type.carrier());
            place.run();
            code.loadConstant(vector * lanes * step + lowest + start).iadd();
            ops.load(type);
            ops.rearrange(type, sources, scalar.owner());
            if (run > 0) {
              ops.pushMask(type, isHere, scalar.owner());
              ops.blend(type);
            }
          }
        });
  }

  /** Stores numbers with the first lane at the place, and the others before it. */
  void storeBackwards(Local value, Runnable place) {
    int lanes = unrolling.lanes();
    int[] sources = new int[lanes];
    Arrays.setAll(sources, lane -> lanes - 1 - lane);
    for (int vector = 0; vector < unrolling.vectors(); vector++) {
      push(value, vector);
      ops.rearrange(value.type(), sources, scalar.owner());
      int lowest = 1 - (vector + 1) * lanes;
      ops.store(
          value.type(),
          () -> {
            place.run();
            code.loadConstant(lowest).iadd();
          });
    }
  }

  /** 0, 1, 2 and so on, through all the vectors. */
  Local laneNumbers() {
    return load(ScalarType.I64, () -> ops.pushLaneNumbers().iconst_0());
  }

  private void noteLoops(Variation variation) {
    List<Instruction> instructions = variation.function().instructions();
    for (int i = 0; i < instructions.size(); i++) {
      if (instructions.get(i).operation() instanceof Operation.Loop) {
        loops.put(instructions.get(i), variation.inLoop(i));
        noteLoops(variation.inLoop(i));
      }
    }
  }

  private Local primitive(Primitive primitive, ScalarType type, List<Local> inputs) {
    Local first = inputs.getFirst();
    ScalarType operand = inputs.getLast().type();
    if (operand == ScalarType.BOOL) {
      ScalarType lane = laneOf(first instanceof Local.Lanes ? first : inputs.getLast());
      return each(
          type,
          lane,
          vector -> {
            inputs.forEach(input -> push(input, lane, vector));
            ops.maskLogic(primitive);
          });
    }
    return each(
        type,
        (primitive.isComparison() ? operand : type).carrier(),
        vector -> {
          push(primitive == Primitive.SELECT ? inputs.getLast() : first, vector);
          if (primitive == Primitive.SELECT) {
            push(inputs.get(1), vector);
            push(first, type.carrier(), vector);
            ops.blend(type);
          } else if (primitive == Primitive.CONVERT) {
            ops.convert(operand, type);
          } else if (primitive == Primitive.BITCAST) {
            ops.bitcast(operand, type);
          } else if (primitive != Primitive.ABS || !operand.isUnsigned()) {
            operate(primitive, operand, inputs.subList(1, inputs.size()), vector);
          }
        });
  }

  private void operate(Primitive primitive, ScalarType type, List<Local> others, int vector) {
    ops.operator(primitive, type);
    boolean shifts =
        primitive == Primitive.SHIFT_LEFT
            || primitive == Primitive.SHIFT_RIGHT
            || primitive == Primitive.ROTATE_LEFT;
    if (shifts && !anyVaries(others)) {
      scalar.push(others.getFirst());
      ops.lanewiseByScalar(type);
      return;
    }
    others.forEach(other -> push(other, vector));
    if (primitive.isComparison()) {
      ops.compare(type);
    } else {
      ops.lanewise(type, others.size() + 1);
    }
  }

  private void abandonIf(Local condition, boolean isRare) {
    if (!(condition instanceof Local.Lanes)) {
      scalar.push(condition).ifne(abandon);
    } else if (isRare) {
      pushAnyVector(condition);
      ops.trueCount();
      Registers.pushField(code, "rareLimit", CD_int).if_icmpge(abandon);
    } else {
      pushAnyVector(condition);
      ops.anyTrue().ifne(abandon);
    }
  }

  /** Pushes the mask of the lanes that hold in any of the vectors. */
  private void pushAnyVector(Local masks) {
    for (int vector = 0; vector < unrolling.vectors(); vector++) {
      push(masks, vector);
      if (vector > 0) {
        ops.maskLogic(Primitive.OR);
      }
    }
  }

  /**
   * Where lanes leave at different times, it runs while any is active, and the others keep their
   * state.
   */
  private Local loop(ScalarFunction body, @Nullable Variation variation, List<Local> inputs) {
    List<Local> arguments = new ArrayList<>(inputs);
    List<Local> variables = arguments.subList(0, body.results().size());
    for (int i = 0; i < variables.size(); i++) {
      Local initial = inputs.get(i);
      variables.set(
          i,
          variation != null && variation.ofParameter(i).isScalar()
              ? scalar.copy(initial)
              : each(initial.type(), laneOf(initial), vector -> push(initial, vector)));
    }
    Local active = variables.getFirst();
    scalar.repeat(
        end -> {
          if (active instanceof Local.Lanes) {
            pushAnyVector(active);
            ops.anyTrue().ifeq(end);
          } else {
            scalar.push(active).ifeq(end);
          }
          List<Local> next = inline(body, arguments);
          for (int i = 0; active instanceof Local.Lanes && i < next.size(); i++) {
            if (variables.get(i) instanceof Local.Lanes variable) {
              next.set(
                  i, i == 0 ? both(active, next.get(i)) : select(active, next.get(i), variable));
            }
          }
          assign(variables, next);
        });
    return new Local.State(variables.subList(1, variables.size()));
  }

  private Local both(Local a, Local b) {
    return primitive(Primitive.AND, ScalarType.BOOL, List.of(a, b));
  }

  private Local select(Local mask, Local whenTrue, Local whenFalse) {
    ScalarType type = whenTrue.type();
    if (type != ScalarType.BOOL) {
      return primitive(Primitive.SELECT, type, List.of(mask, whenTrue, whenFalse));
    }
    Local difference = primitive(Primitive.XOR, type, List.of(whenFalse, whenTrue));
    return primitive(Primitive.XOR, type, List.of(whenFalse, both(difference, mask)));
  }

  private static boolean anyVaries(List<Local> values) {
    return values.stream().anyMatch(Local.Lanes.class::isInstance);
  }

  private ScalarType laneOf(Local value) {
    if (value instanceof Local.Lanes lanes) {
      return lanes.lane();
    }
    return value.type() == ScalarType.BOOL ? maskLane : value.type().carrier();
  }

  private void pushPlace(Runnable place, int vector) {
    place.run();
    code.loadConstant(vector * unrolling.lanes()).iadd();
  }

  private void push(Local value, int vector) {
    push(value, laneOf(value), vector);
  }

  /** A scalar is broadcast at each use, and the JIT shares that and moves it out of loops. */
  private void push(Local value, ScalarType lane, int vector) {
    if (value instanceof Local.Lanes lanes) {
      code.aload(lanes.slots().get(vector));
      if (lanes.lane() != lane) {
        ops.castMask(lane);
      }
    } else {
      ops.species(lane);
      scalar.push(value);
      ops.broadcast(value.type());
    }
  }

  /** The value whose vectors {@code pushVector} makes, by number. */
  private Local.Lanes each(ScalarType type, ScalarType lane, IntConsumer pushVector) {
    List<Integer> slots = new ArrayList<>();
    for (int vector = 0; vector < unrolling.vectors(); vector++) {
      pushVector.accept(vector);
      slots.add(Registers.keep(TypeKind.REFERENCE, code));
    }
    return new Local.Lanes(type, slots, lane);
  }
}
