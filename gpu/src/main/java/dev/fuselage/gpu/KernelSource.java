package dev.fuselage.gpu;

import dev.fuselage.type.CDeclarations;
import dev.fuselage.type.CDialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * OpenCL C or CUDA source, with what the compiler needs beside it. It is immutable.
 *
 * {@snippet :
 * record Particle(float mass, int charge) {}
 * CDeclarations types = CDeclarations.of(CDialect.OPENCL).add(StructType.of(Particle.class));
 * KernelSource source = KernelSource
 *     .of("__kernel void grow(__global Particle* p) { p[get_global_id(0)].mass *= RATE; }")
 *     .withDeclarations(types)
 *     .withOptions("-DRATE=2");
 * }
 */
public final class KernelSource {
  private final String text;
  private final String declarations;
  private final List<String> options;
  private final List<Path> includePaths;

  private KernelSource(
      String text, String declarations, List<String> options, List<Path> includePaths) {
    this.text = text;
    this.declarations = declarations;
    this.options = options;
    this.includePaths = includePaths;
  }

  /** Source to compile with the compiler's defaults. A CUDA kernel must be {@code extern "C"}. */
  public static KernelSource of(String text) {
    return new KernelSource(text, "", List.of(), List.of());
  }

  /** With what has been declared so far in front of the text. */
  public KernelSource withDeclarations(CDeclarations declared) {
    return new KernelSource(text, declared.source(), options, includePaths);
  }

  /** With these options for the compiler. */
  public KernelSource withOptions(String... compilerOptions) {
    return new KernelSource(text, declarations, List.of(compilerOptions), includePaths);
  }

  /** With these directories to search for {@code #include}. */
  public KernelSource withIncludePaths(Path... directories) {
    return new KernelSource(text, declarations, options, List.of(directories));
  }

  String text() {
    return declarations + "\n#line 1 \"source\"\n" + text;
  }

  List<String> options(CDialect dialect) {
    List<String> all = new ArrayList<>(options);
    for (Path directory : includePaths) {
      // OpenCL takes all options as one string.
      String name = directory.toAbsolutePath().toString();
      all.add(
          dialect == CDialect.OPENCL && name.contains(" ") ? "-I \"" + name + "\"" : "-I" + name);
    }
    if (dialect == CDialect.OPENCL) {
      all.add("-cl-kernel-arg-info");
    }
    return all;
  }
}
