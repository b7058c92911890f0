package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.DeviceLayout;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DeviceException;
import dev.fuselage.type.Blob;
import dev.fuselage.type.BlobType;
import dev.fuselage.type.CDeclarations;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import dev.fuselage.type.StructType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users' source, in whichever dialect the device has. */
class OwnKernelsTest {
  private final Gpu gpu = Gpu.of(Components.device());

  record Particle(byte kind, double mass) {}

  record Cluster(short id, Particle heaviest, @Length(3) float[] centre) {}

  @Test
  void takesViewsScalarsAndStructs() {
    CDeclarations types = CDeclarations.of(gpu.dialect()).add(StructType.of(Particle.class));
    GpuKernel kernel =
        gpu.compile(
                source(
                        "KERNEL run(GLOBAL double* out, GLOBAL const int* in, float scale, Particle p) { out[ID] = in[ID] * scale + p.mass + p.kind; }")
                    .withDeclarations(types))
            .kernel("run");
    NdArray out = Nd.zeros(2, 4);
    NdArray before = out.sum();
    NdArray in = Nd.array(new int[] {1, 2, 3});
    kernel.launch(
        Grid.of(2),
        out.slice("0, 1:3"),
        GpuKernel.readOnly(in.slice("1:")),
        10f,
        new Particle((byte) 1, 0.5));
    kernel.launch(
        Grid.of(2),
        out.slice("1, ::-2"),
        in,
        GpuKernel.byValue(Nd.scalar(DType.FLOAT32, 2)),
        new Particle((byte) 0, 0));
    assertThat(out.toDoubleArray()).containsExactly(0, 21.5, 31.5, 0, 0, 4, 0, 2);
    assertThat(before.toDouble()).isZero();
  }

  @Test
  void takesBlobsOptionsAndIncludePaths(@TempDir Path headers) throws IOException {
    Files.writeString(headers.resolve("step.h"), "#define STEP (TENS * 10)\n");
    BlobType type = BlobType.array(BlobType.of(DType.INT32));
    Blob blob = type.allocate(Arena.ofAuto(), 4);
    gpu.compile(
            source(
                    "#include \"step.h\"\nKERNEL run(GLOBAL int* blob) { blob[1] = 2; blob[2] = STEP; blob[3] = blob[0]; }")
                .withOptions("-DTENS=7")
                .withIncludePaths(headers))
        .kernel("run")
        .launch(Grid.of(1), blob);
    assertThat(blob.asArray().asNdArray().toIntArray()).containsExactly(70, 4);
  }

  @Test
  void aCompileErrorHasTheUsersLineNumber() {
    CDeclarations types = CDeclarations.of(gpu.dialect()).add(StructType.of(Cluster.class));
    assertThatThrownBy(
            () -> gpu.compile(KernelSource.of("\n\nmisspelt x;").withDeclarations(types)))
        .isInstanceOf(DeviceException.class)
        .hasMessageFindingMatch("source[:(]3\\b.*misspelt");
  }

  @Test
  void wrongArgumentsAreRefusedBeforeTheLaunch() {
    GpuModule module = gpu.compile(source("KERNEL run(GLOBAL int* a, int n) { a[0] = n; }"));
    GpuKernel kernel = module.kernel("run");
    NdArray a = Nd.zeros(DType.INT32, 1);
    assertThatThrownBy(() -> module.kernel("walk")).hasMessageContaining("no kernel 'walk'");
    assertThatThrownBy(() -> kernel.launch(Grid.of(1), a))
        .hasMessage("run takes 2 arguments, not 1");
    assertThatThrownBy(() -> kernel.launch(Grid.of(1), a, a)).hasMessageContaining("parameter 2");
    assertThatThrownBy(() -> kernel.launch(Grid.of(1), 1, 1)).hasMessageContaining("parameter 1");
    assertThatThrownBy(() -> kernel.launch(Grid.of(1), a, "1")).hasMessageContaining("String");
    assertThatThrownBy(() -> kernel.launch(Grid.of(1).inGroups(1 << 20), a, 1))
        .hasMessageContaining("at most");
  }

  @Test
  void theProbeFindsTheCompilersLayout() {
    DeviceLayout layout = gpu.device().layoutOf(StructType.of(Cluster.class).packed());
    assertThat(layout.type().offset("heaviest", "mass")).isEqualTo(16);
    assertThat(layout.type().byteSize()).isEqualTo(40);
    assertThat(layout.declaration()).contains("} Cluster;");
  }

  private KernelSource source(String text) {
    String macros =
        gpu.dialect() == CDialect.CUDA
            ? "#define KERNEL extern \"C\" __global__ void\n#define GLOBAL\n#define ID threadIdx.x\n"
            : "#define KERNEL __kernel void\n#define GLOBAL __global\n#define ID get_global_id(0)\n";
    return KernelSource.of(macros + text);
  }
}
