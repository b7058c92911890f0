package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The condition under which control reaches a place. It remembers the branches that led there, so
 * that when all the arms of a branch have met again it is the very guard from before the branch.
 */
final class Guard {
  final Value value;
  private final Set<Arm> arms;

  private record Arm(@Nullable Guard parent, Value condition, boolean taken) {
    Arm opposite() {
      return new Arm(parent, condition, !taken);
    }
  }

  private Guard(Value value, Set<Arm> arms) {
    this.value = value;
    this.arms = arms;
  }

  static Guard of(Value value) {
    return new Guard(value, Set.of(new Arm(null, value, true)));
  }

  /** Whether every call comes here. */
  boolean always() {
    return value.is(1);
  }

  Guard branch(Value condition, boolean taken) {
    return new Guard(
        value.and(taken ? condition : condition.not()), Set.of(new Arm(this, condition, taken)));
  }

  /** The guard of a place that is reached under this one or under another, never both. */
  Guard or(Guard other) {
    Set<Arm> joined = new HashSet<>(arms);
    Guard restored = null;
    for (Deque<Arm> added = new ArrayDeque<>(other.arms); !added.isEmpty(); ) {
      Arm arm = added.pop();
      if (arm.parent() instanceof Guard parent && joined.remove(arm.opposite())) {
        added.addAll(parent.arms);
        restored = parent;
      } else {
        joined.add(arm);
      }
    }
    return restored != null && restored.arms.equals(joined)
        ? restored
        : new Guard(value.or(other.value), joined);
  }

  /** Chooses between a value under this guard and one under {@code other}. */
  Value select(Value mine, Guard other, Value theirs) {
    Arm arm = arms.iterator().next();
    if (arms.size() == 1 && other.arms.equals(Set.of(arm.opposite()))) {
      return arm.taken()
          ? arm.condition().select(mine, theirs)
          : arm.condition().select(theirs, mine);
    }
    return value.select(mine, theirs);
  }
}
