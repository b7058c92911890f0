package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets one direction of a rule from the other, which is linear, by reverse mode. */
final class Transposition {
  private Transposition() {}

  static List<Contribution> cotangents(Rule rule, Step step, List<@Nullable NdArray> results) {
    int[] active = step.active().stream().toArray();
    // A guard on zeros would make it other than linear.
    Step plain = step.with(Masking.NONE);
    List<NdArray> values = step.results();
    List<@Nullable NdArray> transposed =
        Derivatives.vjp(
                standIns -> {
                  List<@Nullable NdArray> operands = Derivatives.nulls(step.reads().size());
                  for (int i = 0; i < active.length; i++) {
                    operands.set(active[i], standIns.get(i));
                  }
                  return Derivatives.orZeros(rule.tangents(plain, operands), values);
                },
                Arrays.stream(active).mapToObj(i -> Nd.zerosLike(step.operand(i))).toList(),
                _ -> results,
                step.masking())
            .derivatives();
    List<Contribution> contributions = new ArrayList<>();
    for (int i = 0; i < active.length; i++) {
      if (transposed.get(i) instanceof NdArray cotangent) {
        contributions.add(step.contribution(active[i], cotangent));
      }
    }
    return contributions;
  }

  static List<@Nullable NdArray> tangents(Rule rule, Step step, List<@Nullable NdArray> operands) {
    Step plain = step.with(Masking.NONE);
    List<NdArray> values = step.results();
    List<@Nullable NdArray> seeds = new ArrayList<>();
    return Derivatives.vjp(
            standIns -> {
              List<@Nullable NdArray> results = new ArrayList<>();
              standIns.forEach(result -> results.add(result.dtype().isFloat() ? result : null));
              List<NdArray> terms = new ArrayList<>();
              for (Contribution term : rule.cotangents(plain, results)) {
                terms.add(term.values().broadcastTo(term.place().shape()));
                seeds.add(operands.get(term.operand()));
              }
              return terms;
            },
            values.stream().map(Nd::zerosLike).toList(),
            _ -> seeds,
            step.masking())
        .derivatives();
  }
}
