package dev.fuselage.gpu.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.fuselage.DeviceLayout;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.type.CDeclarations;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.List;

/** Asks a device's compiler where it puts a struct's fields, by running a kernel that measures. */
final class LayoutProbe {
  private final GpuBackend backend;

  LayoutProbe(GpuBackend backend) {
    this.backend = backend;
  }

  DeviceLayout layoutOf(StructType type) {
    StructType measured = measure(type);
    return new DeviceLayout(measured, CDeclarations.of(backend.dialect()).add(measured).source());
  }

  private StructType measure(StructType type) {
    if (type.isVector()) {
      return type;
    }
    List<StructType.Field> fields = type.fields();
    List<DType> dtypes =
        fields.stream()
            .map(
                field ->
                    field.dtype() instanceof StructType nested ? measure(nested) : field.dtype())
            .toList();
    long[] answers = run(source(fields, dtypes), fields.size() + 1);
    StructBuilder builder = StructType.builder().byteSize(answers[fields.size()]);
    for (int i = 0; i < fields.size(); i++) {
      builder.fieldAt(
          answers[i],
          fields.get(i).name(),
          dtypes.get(i),
          fields.get(i).shape().stream().mapToLong(Long::longValue).toArray());
    }
    StructType measured = (type.isNamed() ? builder.name(type.name()) : builder).build();
    // Where the compiler follows the usual rules, this keeps the enums and the alignment too.
    return type.aligned().equals(measured) ? type.aligned() : measured;
  }

  private String source(List<StructType.Field> fields, List<DType> dtypes) {
    CDeclarations declarations = CDeclarations.of(backend.dialect());
    StringBuilder members = new StringBuilder();
    StringBuilder measures = new StringBuilder();
    for (int i = 0; i < fields.size(); i++) {
      members.append(
          "  %s m%d[%d];\n".formatted(declarations.name(dtypes.get(i)), i, fields.get(i).count()));
      measures.append("  answers[%d] = (char*) &probe.m%<d - (char*) &probe;\n".formatted(i));
    }
    String head =
        backend.dialect() == CDialect.CUDA
            ? "extern \"C\" __global__ void measure(long long* answers)"
            : "__kernel void measure(__global long* answers)";
    return """
        %s
        struct fuselage_probe {
        %s};
        %s {
          struct fuselage_probe probe;
        %s  answers[%d] = sizeof(probe);
        }
        """
        .formatted(declarations.source(), members, head, measures, fields.size());
  }

  private long[] run(String source, int count) {
    Driver driver = backend.driver();
    long[] answers = new long[count];
    Block block = backend.memory().allocate((long) count * Long.BYTES, false);
    try {
      requireNonNull(driver.compile(source, driver.capabilities().exactOptions()).entry("measure"))
          .launch(Geometry.ofGroups(1, 1), List.of(block.pointer()));
      block.download(0, Buffer.ofArray(answers), 0, block.byteSize());
    } finally {
      block.release();
    }
    return answers;
  }
}
