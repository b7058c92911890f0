package dev.fuselage.internal.cpu.unplanned;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.loop.peel.Affine;
import dev.fuselage.internal.loop.peel.Box;
import dev.fuselage.internal.loop.peel.IndexFacts;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;

/** A box of a loop's indices, and what is known there of the body's accesses. */
final class Part {

  final LambdaBody body;
  final LoopKey key;
  final IndexFacts facts;
  final Box box;

  Part(LambdaBody body, LoopKey key, IndexFacts facts) {
    this.body = body;
    this.key = key;
    this.facts = facts;
    this.box = facts.box();
  }

  Instruction instruction(int access) {
    return body.function.instruction(body.accesses[access]);
  }

  int table(int access) {
    return ((Operation.TableAccess) instruction(access).operation()).table();
  }

  /** Whether an access runs, on elements of a Java array that are linear in the indices. */
  boolean isInArray(int access) {
    return isLinear(access)
        && key.isArray(table(access))
        && offset(access).isAligned(instruction(access).type().byteSize());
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
    for (int access = 0; access < body.accesses.length; access++) {
      if (isLinear(access) && !key.isArray(table(access))) {
        return true;
      }
    }
    return false;
  }

  private boolean isLinear(int access) {
    Instruction instruction = instruction(access);
    return mayRun(body.accesses[access])
        && !(instruction.operation() instanceof Operation.Atomic)
        && facts.valueAt(instruction.input(1)) != null;
  }
}
