package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.fourier.Lines;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The lines along one axis of two parts, each in memory or a constant. Only the layouts' strides
 * and offsets count, as every loop brings its own shape.
 */
record DeviceLines(Input re, Input im, int axis) implements Lines<DeviceLines> {
  @Override
  public DeviceLines from(long point) {
    return relaid(layout -> layout.shifted(point * layout.stride(axis)));
  }

  @Override
  public DeviceLines every(long step) {
    return relaid(
        layout -> {
          long[] strides = layout.strides().clone();
          strides[axis] *= step;
          return new Layout(layout.shape(), strides, layout.offset());
        });
  }

  @Override
  public DeviceLines swapped() {
    return new DeviceLines(im, re, axis);
  }

  @Override
  public DeviceLines paired() {
    return new DeviceLines(re, from(1).re, axis).every(2);
  }

  /** The two parts, as operands of a loop of this shape. */
  List<Input> over(long[] shape) {
    DeviceLines shaped = relaid(layout -> new Layout(shape, layout.strides(), layout.offset()));
    return List.of(shaped.re, shaped.im);
  }

  /** The same, of lines in memory. */
  List<Access> accessesOver(long[] shape) {
    return over(shape).stream().map(Access.class::cast).toList();
  }

  DeviceLines relaid(UnaryOperator<Layout> change) {
    return new DeviceLines(re.relaid(change), im.relaid(change), axis);
  }
}
