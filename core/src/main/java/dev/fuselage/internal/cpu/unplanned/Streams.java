package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.loop.peel.Affine;
import dev.fuselage.internal.loop.peel.Box;
import dev.fuselage.internal.scalar.Instruction;
import java.util.Arrays;

/**
 * Chooses the accesses that become operands of the loop.
 *
 * <p>Such loads come before the function and such stores after it, whatever their guards. That is
 * safe for memory that the loop only reads. For the rest, every effect must be a store that always
 * happens, to elements that no other step touches.
 */
final class Streams {
  /** The leader of an access that stays in the function. */
  static final int NONE = -1;

  private final Part part;
  private final Box box;
  private final int[] leaders;

  private Streams(Part part) {
    this.part = part;
    this.box = part.box;
    this.leaders = new int[part.body.accesses.length];
  }

  /** For each access that is streamed, the first one to the same element; or else {@link #NONE}. */
  static int[] leaders(Part part) {
    Streams streams = new Streams(part);
    Arrays.fill(streams.leaders, NONE);
    if (streams.hasObstacle() || !streams.tryToLeadChanging()) {
      Arrays.fill(streams.leaders, NONE);
    }
    for (int access = 0; access < streams.leaders.length; access++) {
      if (!part.key.isChanging(part.table(access)) && streams.isRow(access)) {
        streams.leaders[access] = access;
      }
    }
    return streams.leaders;
  }

  private boolean hasObstacle() {
    for (int position : part.body.obstacles) {
      if (part.mayRun(position)) {
        return true;
      }
    }
    return false;
  }

  private boolean tryToLeadChanging() {
    for (int access = 0; access < leaders.length; access++) {
      if (!part.mayRun(part.body.accesses[access]) || !part.key.isChanging(part.table(access))) {
        continue;
      }
      if (!isRow(access) || (part.instruction(access).writes() && !isOwnElement(access))) {
        return false;
      }
      leaders[access] = access;
      for (int earlier = 0; earlier < access; earlier++) {
        if (leaders[earlier] == NONE || areApart(earlier, access)) {
          continue;
        }
        if (areSame(earlier, access)) {
          leaders[access] = leaders[earlier];
        } else if (part.instruction(earlier).writes() || part.instruction(access).writes()) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isRow(int access) {
    return part.isInArray(access)
        && part.key.spans(
            part.table(access), part.offset(access).least(box), part.offset(access).greatest(box));
  }

  /** Whether every step makes a store, to an element of its own. */
  private boolean isOwnElement(int access) {
    Instruction store = part.instruction(access);
    return part.facts.isAlways(store.input(0), true)
        && part.offset(access).neverRepeats(box, store.type().byteSize());
  }

  private boolean areApart(int a, int b) {
    return part.key.group(part.table(a)) != part.key.group(part.table(b))
        || placeOf(a).greatest(box) < placeOf(b).least(box)
        || placeOf(b).greatest(box) < placeOf(a).least(box);
  }

  private boolean areSame(int a, int b) {
    return part.instruction(a).type() == part.instruction(b).type()
        && placeOf(a).equals(placeOf(b));
  }

  private Affine placeOf(int access) {
    return part.offset(access).plus(part.key.shift(part.table(access)));
  }
}
