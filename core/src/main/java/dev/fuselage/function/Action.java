package dev.fuselage.function;

/**
 * Something to do with each value, which can become a kernel.
 *
 * {@snippet :
 * boolean[] seen = new boolean[4];
 * Action<Integer> mark = digit -> seen[digit] = true;
 * mark.accept(2);
 * assert seen[2];
 * }
 */
@FunctionalInterface
public interface Action<T> extends java.util.function.Consumer<T>, java.io.Serializable {}
