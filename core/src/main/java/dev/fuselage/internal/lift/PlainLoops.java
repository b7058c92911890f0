package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.Batch;
import dev.fuselage.internal.record.Conversions;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.FormHandles;
import dev.fuselage.internal.record.Handles;
import dev.fuselage.internal.record.LazyStep;
import dev.fuselage.internal.record.ScalarPlaces;
import dev.fuselage.internal.record.Step;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loops that build a lambda's arguments, call it and store its result, for one variant that
 * runs as plain Java. The JIT inlines the lambda, and so need not allocate its arguments at all.
 *
 * <p>A frame holds the lambda and its parameters, then the scalars of each operand, and then those
 * of the result.
 */
final class PlainLoops {
  private final LazyStep batches = new LazyStep();
  private final LazyStep rows = new LazyStep();

  /** The loop for {@code count} more elements in batches, or null if there is none so far. */
  @Nullable Step overBatches(long count, PlainCall call, ElementCodec<?> result) {
    return batches.stepFor(count, () -> compile(call, result, false));
  }

  /** The same for one element as rows of bits. */
  @Nullable Step overRows(PlainCall call, ElementCodec<?> result) {
    return rows.stepFor(1, () -> compile(call, result, true));
  }

  /** A frame that lacks only the scalars. */
  static Object[] frameOf(PlainCall call, ElementCodec<?> result, boolean inRows) {
    int[] slots = slotsOf(call.use(), result, inRows);
    Object[] frame = Arrays.copyOf(call.use().rootsWith(call.lambda()), slots[slots.length - 1]);
    List<ElementCodec<?>> codecs = codecsOf(call.use(), result);
    for (int i = 0; i < codecs.size(); i++) {
      new ScalarPlaces(slots[i], inRows).prepare(frame, codecs.get(i));
    }
    return frame;
  }

  /** Where each operand starts in a frame, then the result, and then where the frame ends. */
  static int[] slotsOf(Use use, ElementCodec<?> result, boolean inRows) {
    List<ElementCodec<?>> codecs = codecsOf(use, result);
    int[] slots = new int[codecs.size() + 1];
    slots[0] = 1 + use.parameters().size();
    for (int i = 0; i < codecs.size(); i++) {
      slots[i + 1] = slots[i] + (inRows ? 2 : Batch.slotsOf(codecs.get(i)));
    }
    return slots;
  }

  private static @Nullable Step compile(PlainCall call, ElementCodec<?> result, boolean inRows) {
    Use use = call.use();
    if (!codecsOf(use, result).stream().allMatch(Conversions::isNarrow)) {
      return null;
    }
    int[] slots = slotsOf(use, result, inRows);
    List<MethodHandle> arguments = new ArrayList<>();
    arguments.add(Handles.entry(0, call.lambda().getClass()));
    int operand = 0;
    for (Object parameter : use.parameters()) {
      arguments.add(
          parameter instanceof ElementCodec<?> codec
              ? FormHandles.source(codec, new ScalarPlaces(slots[operand++], inRows))
              : Handles.entry(arguments.size(), Object.class));
    }
    MethodHandle value = Handles.call(PlainCall.methodOf(use.face()), arguments);
    MethodHandle sink =
        FormHandles.sink(result, new ScalarPlaces(slots[operand], inRows), PlainCall.NULL_RESULT);
    MethodHandles.Lookup own = MethodHandles.lookup();
    if (Lambdas.typeOf(call.lambda(), use.face()).wrap().returnType() != result.javaClass()) {
      MethodHandle convert =
          Handles.find(
              own, PlainCall.class, "asElement", Object.class, ElementCodec.class, Object.class);
      value = Handles.call(convert.bindTo(result.withoutLabels()), List.of(value));
    }
    return Step.of(Handles.pipe(value, sink), slots[slots.length - 1]);
  }

  private static List<ElementCodec<?>> codecsOf(Use use, ElementCodec<?> result) {
    List<ElementCodec<?>> codecs = new ArrayList<>(use.codecs());
    codecs.add(result);
    return codecs;
  }
}
