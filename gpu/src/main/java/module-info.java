import org.jspecify.annotations.NullMarked;

/** Runs Fuselage's kernels on OpenCL and CUDA devices. It needs native access. */
@NullMarked
module dev.fuselage.gpu {
  requires transitive dev.fuselage;
  requires com.github.benmanes.caffeine;

  exports dev.fuselage.gpu;

  provides dev.fuselage.internal.runtime.BackendProvider with
      dev.fuselage.gpu.internal.backend.OpenClProvider,
      dev.fuselage.gpu.internal.backend.CudaProvider;
}
