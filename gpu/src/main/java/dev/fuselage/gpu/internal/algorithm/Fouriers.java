package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.fourier.Lengths;
import dev.fuselage.internal.fourier.Roots;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.fourier.Transformer;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The launches of a Fourier transform, each a loop over all of its lines. */
final class Fouriers extends Transformer<DeviceLines> {
  /** A butterfly of sixteen points still fits a work-item's registers. */
  private static final int RADIX_BITS = 4;

  /** A larger butterfly is long to compile, and a chirp does nearly as well. */
  private static final int LARGEST_PRIME = 13;

  private final Recipe recipe;
  private final ScalarType type;
  private final long[] shape;
  private final int axis;

  /** What the passes go to and fro between, by length and turn. */
  private final Map<List<Long>, DeviceLines> spares = new HashMap<>();

  private Fouriers(Recipe recipe, ScalarType type, long[] shape, int axis) {
    this.recipe = recipe;
    this.type = type;
    this.shape = shape;
    this.axis = axis;
  }

  static void add(Recipe recipe, Kernel.Call call, Fourier fourier) {
    List<Access> reads = call.reads();
    List<Access> writes = call.writes();
    Layout result = writes.getFirst().layout();
    new Fouriers(recipe, writes.getFirst().type(), result.shape(), fourier.axis())
        .run(
            fourier,
            fourier.length(reads.getFirst().layout(), result),
            new DeviceLines(reads.getFirst(), reads.getLast(), fourier.axis()),
            new DeviceLines(writes.getFirst(), writes.getLast(), fourier.axis()));
  }

  @Override
  protected void forward(long length, DeviceLines source, DeviceLines target, double scale) {
    if (Lengths.roughPart(length, LARGEST_PRIME) > 1) {
      byChirp(length, source, target, scale);
      return;
    }
    List<Integer> radices = Lengths.radices(length, RADIX_BITS, RADIX_BITS);
    if (radices.isEmpty()) {
      map(Step.SCALE, 1, List.of(source, constant(scale), target));
    }
    long[] all = shapeOf(length);
    DeviceLines from = source;
    long blocks = 1;
    for (int pass = 0; pass < radices.size(); pass++) {
      int radix = radices.get(pass);
      boolean isLast = pass == radices.size() - 1;
      DeviceLines to =
          isLast
              ? target
              : spares.computeIfAbsent(List.of(length, pass % 2L), _ -> scratch(length));
      Producer loop =
          new FourierPass(radix, blocks, length / blocks / radix)
              .producer(
                  from.accessesOver(all), to.accessesOver(all), axis, real(isLast ? scale : 1));
      Maps.add(recipe, loop, List.of());
      from = to;
      blocks *= radix;
    }
  }

  @Override
  protected void map(Step step, long points, List<DeviceLines> operands) {
    long[] space = shapeOf(points);
    List<Input> inputs = new ArrayList<>();
    List<Access> outputs = new ArrayList<>();
    operands.subList(0, step.inputCount()).forEach(lines -> inputs.addAll(lines.over(space)));
    for (DeviceLines lines : operands.subList(step.inputCount(), operands.size())) {
      outputs.addAll(lines.accessesOver(space));
    }
    Producer loop =
        new Producer(Layout.dense(space, 1), step.function(type, true), inputs, List.of());
    recipe.add(new Kernel.Loop(loop, outputs, null));
  }

  @Override
  protected DeviceLines scratch(long points) {
    long[] all = shapeOf(points);
    Access re =
        recipe.scratch(type, 2 * Shapes.size(all)).with(Layout.dense(all, 2L * type.byteSize()));
    return new DeviceLines(re, re.with(re.layout().shifted(type.byteSize())), axis);
  }

  @Override
  protected DeviceLines constant(double value) {
    return new DeviceLines(real(value), real(0), axis);
  }

  @Override
  protected DeviceLines roots(long order, long points) {
    return table(points, order, new Input.Scalar(ScalarType.I64, 1));
  }

  @Override
  protected DeviceLines chirp(long length) {
    return table(length, 2 * length, pointNumbers(length));
  }

  @Override
  protected DeviceLines chirpSpectrum(long length) {
    Fouriers single = oneLine();
    DeviceLines spectrum = single.scratch(Lengths.ofChirp(length));
    single.writeChirpSpectrum(length, spectrum);
    return repeated(spectrum);
  }

  /** The roots whose exponents are each point's number times a factor. */
  private DeviceLines table(long points, long order, Input factor) {
    Fouriers single = oneLine();
    long[] space = single.shapeOf(points);
    DeviceLines table = single.scratch(points);
    List<Input> inputs =
        List.of(pointNumbers(points), factor, new Input.Scalar(ScalarType.I64, order));
    Maps.add(
        recipe,
        new Producer(Layout.dense(space, 1), Roots.ofProduct(type, type), inputs, List.of()),
        table.accessesOver(space));
    return repeated(table);
  }

  private Input pointNumbers(long points) {
    return new Input.Position(Layout.dense(oneLine().shapeOf(points), 1));
  }

  /** One line, as every line. */
  private DeviceLines repeated(DeviceLines line) {
    return line.relaid(
        layout -> {
          long[] strides = new long[shape.length];
          strides[axis] = layout.stride(axis);
          return new Layout(layout.shape(), strides, layout.offset());
        });
  }

  private Fouriers oneLine() {
    long[] ones = new long[shape.length];
    Arrays.fill(ones, 1);
    return new Fouriers(recipe, type, ones, axis);
  }

  private long[] shapeOf(long points) {
    long[] all = shape.clone();
    all[axis] = points;
    return all;
  }

  private Input real(double value) {
    return new Input.Scalar(type, type.bitsOf(value));
  }
}
