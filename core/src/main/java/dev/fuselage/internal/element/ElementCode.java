package dev.fuselage.internal.element;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.emit.InlineCode;
import java.lang.classfile.CodeBuilder;
import java.util.function.IntConsumer;

/** Writes bytecode for elements, each in a variable of its type's {@link ElementType#kind}. */
public final class ElementCode {
  private final InlineCode inline;

  public ElementCode(CodeBuilder code) {
    this.inline = new InlineCode(code);
  }

  /** Whether {@link #apply} takes it. Any other is called, as its {@code function()}. */
  public static boolean canInline(ElementOperation operation) {
    return operation.inlineFormula() != null;
  }

  /**
   * Pushes an operation's result.
   *
   * @param pushOperand pushes the converted operand at a position, and is called at most once for
   *     each
   */
  public void apply(ElementOperation operation, IntConsumer pushOperand) {
    inline.apply(requireNonNull(operation.inlineFormula()), pushOperand);
  }

  public void constant(ElementType type, long bits) {
    inline.constant(type.scalar(), bits);
  }

  /** Replaces a Java array and an index with the element. */
  public void load(ElementType type) {
    inline.load(type.scalar());
  }

  /** Replaces a value with its bits. */
  public void toBits(ElementType type) {
    inline.toBits(type.scalar());
  }

  /** Replaces bits with their value. */
  public void fromBits(ElementType type) {
    inline.fromBits(type.scalar());
  }
}
