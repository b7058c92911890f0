package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** Compaction: a scan of the mask, whose running count tells each survivor its place. */
final class Filters {
  private Filters() {}

  static void add(Recipe recipe, Kernel.Filter filter) {
    Producer producer = filter.producer();
    ScalarFunction function = producer.function();
    long[] shape = producer.shape();
    long allAxes = shape.length == 0 ? 0 : -1L >>> (Long.SIZE - shape.length);
    ScalarType counter = KernelWriter.indexType(producer.space().size());
    ScalarFunction flag =
        ScalarFunction.of(
            function.parameters(), (f, x) -> List.of(f.inline(function, x).getFirst().to(counter)));
    Layout toEnd = Layout.dense(shape, 1).shifted(1 - producer.space().size());
    List<Input> bounds =
        List.of(
            new Input.Position(toEnd),
            new Input.Scalar(ScalarType.I64, filter.writes().getFirst().layout().size()));
    Scans.add(
        recipe,
        new IndexBody(
            new Producer(producer.space(), flag, producer.inputs(), producer.tables()),
            allAxes,
            List.of()),
        Scans.counting(counter),
        List.of(),
        new IndexBody(
            new Producer(
                producer.space(),
                placing(filter, counter),
                Lists.concat(bounds, producer.inputs()),
                Lists.concat(producer.tables(), filter.writes())),
            allAxes,
            List.of()),
        false);
  }

  /** Takes the count so far, the distance from the end, the outputs' length, and the inputs. */
  private static ScalarFunction placing(Kernel.Filter filter, ScalarType counter) {
    FunctionBuilder builder = new FunctionBuilder();
    Value count = builder.parameter(counter).to(ScalarType.I64);
    Value isLast = builder.parameter(ScalarType.I64).eq(0);
    Value length = builder.parameter(ScalarType.I64);
    ScalarFunction function = filter.producer().function();
    List<Value> results = builder.inline(function, builder.parameters(function.parameters()));
    builder.failIf(isLast.and(count.ne(length)), Mask.CHANGED);
    Value keeps = results.getFirst().and(count.gt(0)).and(count.le(length));
    for (int i = 0; i < filter.writes().size(); i++) {
      Value offset = count.sub(1).mul(filter.writes().get(i).layout().stride(0));
      builder.store(keeps, filter.producer().tables().size() + i, offset, results.get(i + 1));
    }
    return builder.build(List.of());
  }

  private enum Mask implements Failure {
    CHANGED;

    @Override
    public RuntimeException toException(long[] details) {
      return Kernel.Filter.maskChanged();
    }
  }
}
