import org.jspecify.annotations.NullMarked;

/** Lazy n-d arrays with NumPy's semantics, fused and compiled at run time. */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built after this one
module dev.fuselage {
  requires static transitive org.jspecify;
  requires static java.desktop;
  requires static jdk.incubator.vector;
  requires static jdk.jfr;
  requires static jdk.management;
  requires com.github.benmanes.caffeine;
  requires de.siegmar.fastcsv;

  exports dev.fuselage;
  exports dev.fuselage.error;
  exports dev.fuselage.function;
  exports dev.fuselage.io;
  exports dev.fuselage.type;

  // The GPU back ends run the engine's kernels.
  exports dev.fuselage.internal.array to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.fourier to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.graph to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.memory to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.plan to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.runtime to
      dev.fuselage.gpu;
  exports dev.fuselage.internal.scalar to
      dev.fuselage.gpu;

  // Arrow and Parquet put a column together in the same way.
  exports dev.fuselage.internal.columnar to
      dev.fuselage.arrow,
      dev.fuselage.parquet;

  // Scripts compute with single elements, and compile their loops over them.
  exports dev.fuselage.internal.element to
      dev.fuselage.script;

  uses dev.fuselage.internal.runtime.BackendProvider;
  uses dev.fuselage.io.ArrayCodec;
}
