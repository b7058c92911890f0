package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Puts a user's statements in a function that has the names promised to them, and defines the
 * {@code apply} of a map to call it for each work-item of each example.
 */
public final class CustomWriter {
  private final KernelWriter kernel;
  private final int batchRank;
  private final List<String> parameters = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final StringBuilder types = new StringBuilder();
  private int inputCount;
  private int outputCount;

  public CustomWriter(KernelWriter kernel, int batchRank) {
    this.kernel = kernel;
    this.batchRank = batchRank;
  }

  /** Adds an operand, whose fields are dense and aligned. It has every example, or one for all. */
  public void input(List<Access> fields) {
    add("in" + inputCount++, "const ", fields);
  }

  public void output(List<Access> fields) {
    add("out" + outputCount++, "", fields);
  }

  public void finish(String statements, long workItems) {
    kernel
        .pass("ITEMS", workItems)
        .append(
            """
            %s
            FUNCTION void work_item(i64 i, %s) {{
            #line 1 "source"
            %s
            }}

            FUNCTION void apply(CONTEXT, Index index, Index step) {
              const i64 example = %s;
              work_item(index - example * ITEMS, %s);
            }
            """
                .formatted(
                    types,
                    String.join(", ", parameters),
                    statements,
                    batchRank == 0 ? "0" : "index / ITEMS",
                    String.join(", ", arguments)));
  }

  private void add(String name, String qualifier, List<Access> fields) {
    Access first = fields.getFirst();
    long[] all = first.layout().shape();
    long[] shape = Arrays.copyOfRange(all, batchRank, all.length);
    long size = Shapes.size(shape);
    long step = first.layout().size() > size ? size * fields.size() : 0;
    types.append("typedef %s %s_type;\n".formatted(kernel.nativeTypeName(first.type()), name));
    kernel.point("FIRST_" + name, first, first.type());
    parameters.add("GLOBAL %s%s_type* %s".formatted(qualifier, name, name));
    arguments.add("FIRST_%s + example * %s".formatted(name, kernel.number(step)));
    addCount(name + "_size", size);
    for (int axis = 0; axis < shape.length; axis++) {
      addCount(name + "_shape" + axis, shape[axis]);
    }
  }

  private void addCount(String name, long count) {
    parameters.add("i64 " + name);
    arguments.add(kernel.number(count));
  }
}
