package dev.fuselage.internal.vec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order of elements: the natural one, or a comparator's.
 *
 * @param codec has the labels that the operands of {@code before} must have
 * @param before tells whether one element comes before another
 * @param <T> the class of the elements
 */
public record Ranking<T>(
    ElementCodec<T> codec, Overload before, @Nullable Comparator<? super T> comparator) {

  /** The order of some elements, and of values to compare with them that have these strings. */
  public static <T> Ranking<T> of(
      ElementCodec<T> elements, @Nullable Comparator<? super T> given, Labels others) {
    boolean isIntegral = elements.dtype().isInteger();
    // The boxes' own order would take a large uint64 for a negative number.
    if (given == null || (isIntegral && given.equals(Comparator.naturalOrder()))) {
      return new Ranking<>(covering(elements, others), Relations.natural(elements.dtype()), null);
    }
    if (isIntegral && given.equals(Comparator.reverseOrder())) {
      Overload after = Relations.flipped(Relations.natural(elements.dtype()));
      return new Ranking<>(covering(elements, others), after, given);
    }
    Labels own = Lambdas.labelsFor(given, useOf(elements));
    ElementCodec<T> codec = elements.withLabels(own != null ? own : elements.labels());
    codec = others.isEmpty() ? codec : covering(codec, others);
    return new Ranking<>(
        codec, Relations.isNegative(Lambdas.bind(given, useOf(codec)).overload()), given);
  }

  public boolean isNatural() {
    return comparator == null;
  }

  /** Some elements as an operand. */
  public NdArray operand(NdArray array, ElementCodec<?> own) {
    return Codes.in(codec.labels(), array, own);
  }

  /** The stable order of an operand. */
  public NdArray argsort(NdArray operand) {
    if (comparator == null) {
      return Nd.argsort(operand);
    }
    return before.captures().fallback() instanceof Captures.PlainJava plain && !Tracing.isActive()
        ? PlainSorts.argsort(Columns.settled(operand.copy()), codec, comparator, plain.reason())
        : MergeSorts.argsort(before, operand);
  }

  private static <T> ElementCodec<T> covering(ElementCodec<T> codec, Labels others) {
    return codec.hasText()
        ? codec.withLabels(Labels.union(List.of(codec.labels(), others)))
        : codec;
  }

  private static Use useOf(ElementCodec<?> codec) {
    return new Use(Comparator.class, List.of(codec, codec), null);
  }
}
