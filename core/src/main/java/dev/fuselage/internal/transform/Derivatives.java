package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.ufunc.UncompiledLambdaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The two modes of differentiation, for any function of arrays. A null derivative is zero. */
public final class Derivatives {
  private Derivatives() {}

  /** A function's results, and the derivatives that a mode gives. */
  public record Derived(List<NdArray> results, List<@Nullable NdArray> derivatives) {}

  /**
   * Forward mode: a tangent for each result.
   *
   * @param tangents one for each primal, of its dtype and shape
   * @param masking which zeros they may hold
   */
  public static Derived jvp(
      UnaryOperator<List<NdArray>> function,
      List<NdArray> primals,
      List<? extends @Nullable NdArray> tangents,
      Masking masking) {
    return derive(function, primals, traced -> ForwardPass.run(traced, tangents, masking));
  }

  /**
   * Reverse mode: a cotangent for each primal.
   *
   * @param cotangents from stand-ins for the results, one for each of the first few of them, of its
   *     dtype and shape
   * @param masking which zeros they may hold
   */
  public static Derived vjp(
      UnaryOperator<List<NdArray>> function,
      List<NdArray> primals,
      Function<List<NdArray>, List<? extends @Nullable NdArray>> cotangents,
      Masking masking) {
    return derive(
        function,
        primals,
        traced -> ReversePass.run(traced, cotangents.apply(traced.results()), masking));
  }

  /** A list of zero derivatives, to be filled. */
  public static List<@Nullable NdArray> nulls(int count) {
    return new ArrayList<>(Collections.<@Nullable NdArray>nCopies(count, null));
  }

  /** Each derivative in the shape of its value, with zeros for null. */
  public static List<NdArray> orZeros(
      List<? extends @Nullable NdArray> derivatives, List<NdArray> values) {
    List<NdArray> all = new ArrayList<>();
    for (NdArray value : values) {
      all.add(orZeros(derivatives.get(all.size()), value));
    }
    return all;
  }

  public static NdArray orZeros(@Nullable NdArray derivative, NdArray value) {
    if (derivative == null) {
      return Nd.zerosLike(value);
    }
    return Arrays.equals(derivative.shape(), value.shape())
        ? derivative
        : derivative.broadcastTo(value.shape());
  }

  public static @Nullable NdArray sum(@Nullable NdArray a, @Nullable NdArray b) {
    return a == null ? b : b == null ? a : a.add(b);
  }

  /** A linear function of each derivative, in a list that may be changed. */
  static List<@Nullable NdArray> each(
      List<@Nullable NdArray> derivatives, UnaryOperator<NdArray> function) {
    List<@Nullable NdArray> all = new ArrayList<>(derivatives);
    all.replaceAll(derivative -> derivative == null ? null : function.apply(derivative));
    return all;
  }

  /** The derivative of an array from those of its fields. */
  static @Nullable NdArray joined(List<@Nullable NdArray> fields, NdArray value) {
    return fields.stream().allMatch(Objects::isNull)
        ? null
        : Fields.join(value.dtype(), orZeros(fields, Fields.split(value)));
  }

  /** Traces a function that is to be differentiated. */
  static TracedFunction trace(UnaryOperator<List<NdArray>> function, List<NdArray> primals) {
    try {
      return TracedFunction.of(primals, function);
    } catch (UncompiledLambdaException plainJava) {
      throw plainJava.asRefusal();
    }
  }

  private static Derived derive(
      UnaryOperator<List<NdArray>> function,
      List<NdArray> primals,
      Function<TracedFunction, List<@Nullable NdArray>> pass) {
    return TracedFunction.onDeviceOf(
        primals,
        () -> {
          TracedFunction traced = trace(function, primals);
          List<@Nullable NdArray> derivatives = new ArrayList<>(pass.apply(traced));
          List<NdArray> all = new ArrayList<>(traced.results());
          derivatives.stream().filter(Objects::nonNull).forEach(all::add);
          List<NdArray> bound = traced.bind(primals, all);
          int count = traced.results().size();
          for (int i = 0, next = count; i < derivatives.size(); i++) {
            if (derivatives.get(i) != null) {
              derivatives.set(i, bound.get(next++));
            }
          }
          return new Derived(bound.subList(0, count), derivatives);
        });
  }
}
