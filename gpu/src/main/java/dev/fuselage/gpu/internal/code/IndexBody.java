package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * What a skeleton does at one index of a loop that is not empty. It names the index by two numbers
 * in C order: the <em>step</em> along the folded axes, and the <em>line</em> along the others.
 *
 * @param producer its function may have more parameters than it has inputs: the first ones are then
 *     the fields of a tuple that the skeleton hands it
 * @param outputs take the function's first results; the rest are returned as a tuple
 */
public record IndexBody(Producer producer, long foldedAxes, List<Access> outputs) {

  /** Returns the elements of {@code inputs}. */
  public static IndexBody reading(long[] shape, long foldedAxes, List<? extends Input> inputs) {
    return new IndexBody(Producer.copying(shape, inputs), foldedAxes, List.of());
  }

  /** Stores a tuple. */
  public static IndexBody writing(long foldedAxes, List<Access> outputs) {
    return finishing(
        ScalarFunction.identity(outputs.stream().map(Access::type).toList()),
        List.of(),
        foldedAxes,
        outputs);
  }

  /** Stores a function of a tuple and some counts. */
  public static IndexBody finishing(
      ScalarFunction finish, List<Long> counts, long foldedAxes, List<Access> outputs) {
    Layout space = Layout.dense(outputs.getFirst().layout().shape(), 1);
    List<Input> inputs =
        counts.stream().<Input>map(count -> new Input.Scalar(ScalarType.I64, count)).toList();
    return new IndexBody(new Producer(space, finish, inputs, List.of()), foldedAxes, outputs);
  }

  public long size() {
    return producer.space().size();
  }

  /** How many steps each line has. */
  public long length() {
    return Shapes.size(producer.shape(), foldedAxes);
  }

  public long lines() {
    return size() / length();
  }

  /** The loop on the fewest axes; its operands are the inputs, then the outputs. */
  public Nest nest() {
    return Nest.of(producer.shape(), foldedAxes, Lists.concat(producer.inputs(), outputs));
  }
}
