package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One frame of the JVM on one path: its variables, its stack, and the parts of the objects made so
 * far.
 */
final class State {
  Guard guard;
  final @Nullable Symbol[] locals;

  /** A long or a double is one entry. */
  final List<Symbol> stack;

  /** The lists are never changed, so that states can share them. */
  final Map<Symbol.Allocated, List<Symbol>> heap;

  final Strings strings;

  State(
      Strings strings,
      Guard guard,
      @Nullable Symbol[] locals,
      List<Symbol> stack,
      Map<Symbol.Allocated, List<Symbol>> heap) {
    this.strings = strings;
    this.guard = guard;
    this.locals = locals.clone();
    this.stack = new ArrayList<>(stack);
    this.heap = new LinkedHashMap<>(heap);
  }

  State under(Guard other) {
    return new State(strings, other, locals, stack, heap);
  }

  void push(Symbol symbol) {
    stack.add(symbol);
  }

  void push(Value value) {
    stack.add(new Symbol.Scalar(value));
  }

  Symbol pop() {
    return stack.removeLast();
  }

  /** The top {@code count} entries, the deepest first. */
  List<Symbol> pop(int count) {
    List<Symbol> top = stack.subList(stack.size() - count, stack.size());
    List<Symbol> popped = List.copyOf(top);
    top.clear();
    return popped;
  }

  /** The fields or elements of an object or array that is held in registers. */
  List<Symbol> partsOf(Symbol object) {
    return switch (object) {
      case Symbol.Frozen frozen -> frozen.parts();
      case Symbol.Allocated allocated -> requireNonNull(heap.get(allocated));
      default ->
          throw new Unliftable(
              object == Symbol.Null.NULL
                  ? "uses null"
                  : "looks inside a " + object.type().getTypeName());
    };
  }

  void setPart(Symbol.Allocated object, int index, Symbol part) {
    List<Symbol> parts = new ArrayList<>(partsOf(object));
    parts.set(index, part);
    heap.put(object, parts);
  }

  /** Replaces an object by what its constructor made of it. */
  void replace(Symbol unfinished, Symbol finished) {
    Collections.replaceAll(stack, unfinished, finished);
    Collections.replaceAll(Arrays.asList(locals), unfinished, finished);
  }

  /** Forgets dead variables, and the objects from {@code firstSerial} on that nothing reaches. */
  void prune(BitSet live, int firstSerial) {
    Deque<Symbol> reached = new ArrayDeque<>(stack);
    for (int slot = 0; slot < locals.length; slot++) {
      locals[slot] = live.get(slot) ? locals[slot] : null;
      if (locals[slot] instanceof Symbol local) {
        reached.add(local);
      }
    }
    heap.keySet().stream().filter(object -> object.serial() < firstSerial).forEach(reached::add);
    Set<Symbol> kept = new HashSet<>();
    while (!reached.isEmpty()) {
      switch (reached.pop()) {
        case Symbol.Allocated object when kept.add(object) -> reached.addAll(partsOf(object));
        case Symbol.Frozen frozen -> reached.addAll(frozen.parts());
        case Symbol.Closure closure -> reached.addAll(closure.captured());
        default -> {}
      }
    }
    heap.keySet().retainAll(kept);
  }

  /** The state with every value changed. */
  State map(Guard other, UnaryOperator<Value> change) {
    return new Pairing(this, this, (value, _) -> change.apply(value)).state(other);
  }
}
