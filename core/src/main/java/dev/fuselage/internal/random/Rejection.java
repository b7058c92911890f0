package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Rejection sampling. The first attempt is plain arithmetic, which runs on vectors, and only a lane
 * that it fails makes more, each on the next block of its substream.
 */
final class Rejection {
  /** An attempt fails less than half the time, so no draw that is ever made comes near this. */
  private static final int MOST_ATTEMPTS = 128;

  /** The key's two words, the position and the substream's number. */
  private static final List<ScalarType> COUNTER = List.of(I64, I64, I64, I64);

  private final Attempt attempt;
  private final SlowLane retries;

  /** A float64 candidate, and whether it fails. NaN must pass, as no retry would mend it. */
  record Candidate(Value value, Value isRejected) {}

  @FunctionalInterface
  interface Attempt {
    Candidate make(Block block, List<Value> constants);
  }

  /** A sampler whose attempts share {@code constantCount} float64 values. */
  Rejection(String name, int constantCount, Attempt attempt) {
    this.attempt = attempt;
    List<ScalarType> types = new ArrayList<>(COUNTER);
    types.addAll(Collections.nCopies(constantCount, F64));
    this.retries = new SlowLane(name, types, this::retry);
  }

  Value draw(Substream stream, Value... constants) {
    return drawWhere(stream.position().builder().constant(true), stream, constants);
  }

  /** Where {@code isWanted} is false the result is 0, and there are no retries. */
  Value drawWhere(Value isWanted, Substream stream, Value... constants) {
    Value first = marked(attempt.make(stream.block(), List.of(constants)));
    List<Value> arguments = new ArrayList<>();
    Collections.addAll(
        arguments, stream.key().key0(), stream.key().key1(), stream.position(), stream.number());
    Collections.addAll(arguments, constants);
    return retries.settle(isWanted, first, arguments);
  }

  private List<Value> retry(FunctionBuilder builder, List<Value> x) {
    Draws key = new Draws(x.get(0), x.get(1));
    Value last = x.get(3).add((MOST_ATTEMPTS - 1) * Substream.ATTEMPT_STEP);
    List<Value> constants = x.subList(COUNTER.size(), x.size());
    return builder
        .loop(
            builder.constant(true),
            List.of(builder.constant(F64, 0), x.get(3)),
            (_, state) -> {
              Value number = state.get(1).add(Substream.ATTEMPT_STEP);
              Value drawn = marked(attempt.make(Block.of(key, x.get(2), number), constants));
              return new FunctionBuilder.Next(
                  drawn.eq(SlowLane.OPEN).and(number.lt(last)), List.of(drawn, number));
            })
        .subList(0, 1);
  }

  private static Value marked(Candidate candidate) {
    return candidate.isRejected().select(candidate.value().like(SlowLane.OPEN), candidate.value());
  }
}
