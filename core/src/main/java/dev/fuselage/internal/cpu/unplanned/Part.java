package dev.fuselage.internal.cpu.unplanned;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.peel.Affine;
import dev.fuselage.internal.cpu.peel.Box;
import dev.fuselage.internal.cpu.peel.IndexFacts;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;

/** A box of a loop's indices, and how each of the body's accesses moves through it. */
final class Part {
  /** Accesses this many bytes apart waste most of each cache line, unless the loop is tiled. */
  private static final int FAR = 64;

  final Body body;
  final LoopKey key;
  final IndexFacts facts;
  final Box box;

  /** The last axis that has several indices, or else the first. */
  final int laneAxis;

  private final Pace[] paces;

  Part(Body body, LoopKey key, IndexFacts facts) {
    this.body = body;
    this.key = key;
    this.facts = facts;
    this.box = facts.box();
    int axis = box.rank() - 1;
    while (axis > 0 && box.extent(axis) == 1) {
      axis--;
    }
    this.laneAxis = axis;
    this.paces = new Pace[body.accesses.length];
    for (int access = 0; access < paces.length; access++) {
      paces[access] = findPace(access);
    }
  }

  Instruction instruction(int access) {
    return body.function.instruction(body.accesses[access]);
  }

  int table(int access) {
    return ((Operation.TableAccess) instruction(access).operation()).table();
  }

  Pace pace(int access) {
    return paces[access];
  }

  /** The offset in bytes of a linear access. */
  Affine offset(int access) {
    return requireNonNull(facts.valueAt(instruction(access).input(1)));
  }

  /** Whether a guarded instruction runs at some index, for all that is known. */
  boolean mayRun(int position) {
    return !facts.isAlways(body.function.instruction(position).input(0), false);
  }

  /** Whether some step may fail, so that the order of the steps decides which exception comes. */
  boolean mayFail() {
    for (int position : body.obstacles) {
      if (mayRun(position) && body.function.instruction(position).hasEffect()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a planned loop would copy some access through tiles, and gain much by it. */
  boolean wantsTiles() {
    for (int access = 0; access < paces.length; access++) {
      if ((paces[access] == Pace.STRIDED && Math.abs(offset(access).slope(laneAxis)) >= FAR)
          || (paces[access] == Pace.IN_BYTES && !key.isArray(table(access)))) {
        return true;
      }
    }
    return false;
  }

  private Pace findPace(int access) {
    Instruction instruction = instruction(access);
    if (!mayRun(body.accesses[access])) {
      return Pace.ABSENT;
    }
    if (!(facts.valueAt(instruction.input(1)) instanceof Affine offset)) {
      return Pace.IRREGULAR;
    }
    int size = instruction.type().byteSize();
    if (instruction.operation() instanceof Operation.Atomic
        || !key.isArray(table(access))
        || !offset.isAligned(size)) {
      return Pace.IN_BYTES;
    }
    long step = offset.slope(laneAxis);
    return step == 0 ? Pace.FIXED : step == size ? Pace.CONTIGUOUS : Pace.STRIDED;
  }
}
