package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.index.SortedUpdates;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes and updates by index. Its operands are the initial fields, the offsets and the values'
 * fields. An update that is no sum or extreme is differentiated as {@link SortedUpdates}.
 */
final class ScatterRule implements Rule {
  private final Definition.Scatter scatter;
  private final int width;

  ScatterRule(Definition.Scatter scatter) {
    this.scatter = scatter;
    this.width = scatter.initial().size();
  }

  /** Some places get no value, and some values are skipped or overwritten. */
  @Override
  public Masking masking(Step step) {
    return scatter.combiner() instanceof Combiner combiner
        ? combiningOf(step, combiner).masking().and(Masking.UNREAD)
        : Masking.BRANCH;
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    if (hasNoPairs()) {
      return operands.subList(0, width);
    }
    if (needsSorting(step)) {
      List<@Nullable NdArray> seeds = new ArrayList<>();
      step.active().stream().forEach(operand -> seeds.add(operands.get(operand)));
      return Derivatives.jvp(x -> bySorting(step, x), activeOf(step), seeds, step.masking())
          .derivatives();
    }
    List<@Nullable NdArray> tangents = Derivatives.nulls(width);
    for (int i = 0; i < width; i++) {
      int value = width + 1 + i;
      if (operands.get(i) != null || operands.get(value) != null) {
        NdArray initial = Derivatives.orZeros(operands.get(i), step.operand(i));
        NdArray values = Derivatives.orZeros(operands.get(value), step.operand(value));
        tangents.set(i, new Field(step, i).tangent(initial, values));
      }
    }
    return tangents;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    if (hasNoPairs()) {
      return step.contributions(results);
    }
    List<@Nullable NdArray> cotangents = Derivatives.nulls(step.reads().size());
    if (needsSorting(step)) {
      Iterator<@Nullable NdArray> each =
          Derivatives.vjp(x -> bySorting(step, x), activeOf(step), _ -> results, step.masking())
              .derivatives()
              .iterator();
      step.active().stream().forEach(operand -> cotangents.set(operand, each.next()));
      return step.contributions(cotangents);
    }
    for (int i = 0; i < width; i++) {
      if (results.get(i) instanceof NdArray cotangent) {
        Field field = new Field(step, i);
        int value = width + 1 + i;
        cotangents.set(i, step.isActive(i) ? field.ofInitial(cotangent) : null);
        cotangents.set(value, step.isActive(value) ? field.ofValues(cotangent) : null);
      }
    }
    return step.contributions(cotangents);
  }

  private boolean hasNoPairs() {
    return scatter.offsets().layout().size() == 0
        || scatter.initial().getFirst().layout().size() == 0;
  }

  private boolean needsSorting(Step step) {
    return scatter.combiner() instanceof Combiner combiner
        && !combiningOf(step, combiner).hasOnly(Combiner.Kind.SUM, Combiner.Kind.EXTREME);
  }

  private Combining combiningOf(Step step, Combiner combiner) {
    BitSet fields = step.active().get(0, width);
    fields.or(step.active().get(width + 1, 2 * width + 1));
    return Combining.of(combiner, List.of(), fields);
  }

  /** The position of each value's element, or a negative number. */
  private NdArray placesOf(Step step) {
    return step.operand(width).floorDiv(step.node().element().byteSize());
  }

  private static List<NdArray> activeOf(Step step) {
    return step.active().stream().mapToObj(step::operand).toList();
  }

  /** The step's results, from stand-ins for its active operands. */
  private List<NdArray> bySorting(Step step, List<NdArray> standIns) {
    List<NdArray> operands = new ArrayList<>(step.operands());
    Iterator<NdArray> each = standIns.iterator();
    step.active().stream().forEach(operand -> operands.set(operand, each.next()));
    Combiner combiner = Objects.requireNonNull(scatter.combiner());
    StructBuilder fields = StructType.builder();
    for (int i = 0; i < width; i++) {
      fields.field("field" + i, DTypes.of(combiner.types().get(i)));
    }
    DType tuple = fields.build();
    NdArray initial = Fields.join(tuple, operands.subList(0, width));
    NdArray values = Fields.join(tuple, operands.subList(width + 1, operands.size()));
    SortedUpdates updates = new SortedUpdates(placesOf(step));
    NdArray updated =
        updates.apply(
            new Overload(List.of(tuple, tuple), tuple, combiner.function()),
            Gathers.clamped(initial.ravel(), updates.places()),
            List.of(values));
    return Fields.split(
        Forms.scatter(initial, updates.finalPlaces().mul(tuple.byteSize()), updated, null));
  }

  /** One field that is overwritten, summed, or the extreme of what comes to its place. */
  private final class Field {
    private final NdArray places;
    private final Combiner.@Nullable Kind kind;
    private final NdArray initial;
    private final NdArray values;
    private final NdArray results;

    Field(Step step, int index) {
      this.places = placesOf(step);
      this.kind = scatter.combiner() instanceof Combiner combiner ? combiner.kindOf(index) : null;
      this.initial = step.operand(index);
      this.values = step.operand(width + 1 + index);
      this.results = step.results().get(index);
    }

    NdArray tangent(NdArray ofInitial, NdArray ofValues) {
      if (kind != Combiner.Kind.EXTREME) {
        return kind == null ? written(ofInitial, ofValues) : added(ofInitial, ofValues);
      }
      return added(Nd.where(initialWins(), ofInitial, 0), Nd.where(valuesWin(), ofValues, 0))
          .div(ties());
    }

    NdArray ofInitial(NdArray cotangent) {
      if (kind != Combiner.Kind.EXTREME) {
        return kind == null ? written(cotangent, Nd.zeros(cotangent.dtype())) : cotangent;
      }
      return Nd.where(initialWins(), cotangent.div(ties()), 0);
    }

    NdArray ofValues(NdArray cotangent) {
      NdArray shares = kind == Combiner.Kind.EXTREME ? cotangent.div(ties()) : cotangent;
      NdArray counts =
          kind == null ? areLast() : kind == Combiner.Kind.SUM ? areKept() : valuesWin();
      return Nd.where(counts, atPlaces(shares), 0);
    }

    private NdArray areKept() {
      return places.greaterEqual(0);
    }

    private NdArray areLast() {
      NdArray turns = Forms.positions(places.shape());
      NdArray last = written(Nd.zeros(DType.INT64, initial.shape()), turns);
      return areKept().logicalAnd(atPlaces(last).equal(turns));
    }

    private NdArray initialWins() {
      return isTied(initial, results);
    }

    private NdArray valuesWin() {
      return areKept().logicalAnd(isTied(values, atPlaces(results)));
    }

    /** A NaN that stays in its place must keep its derivative. */
    private static NdArray isTied(NdArray a, NdArray b) {
      return a.equal(b).logicalOr(a.isnan().logicalAnd(b.isnan()));
    }

    private NdArray ties() {
      return added(initialWins().astype(initial.dtype()), valuesWin().astype(initial.dtype()));
    }

    private NdArray atPlaces(NdArray array) {
      return Gathers.clamped(array.ravel(), places);
    }

    private NdArray written(NdArray target, NdArray updates) {
      return Forms.scatter(target, places.mul(target.dtype().byteSize()), updates, null);
    }

    private NdArray added(NdArray target, NdArray updates) {
      DType dtype = target.dtype();
      return Forms.scatter(target, places.mul(dtype.byteSize()), updates, Tallies.sumOf(dtype));
    }
  }
}
