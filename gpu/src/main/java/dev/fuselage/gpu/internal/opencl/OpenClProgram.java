package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.ForeignCompilers;
import dev.fuselage.gpu.internal.driver.NativeConstant;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import dev.fuselage.gpu.internal.driver.Unloader;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built {@code cl_program}. */
final class OpenClProgram implements Driver.Program {
  private final OpenCl cl;
  private final OpenDevice device;
  private final long program;

  private OpenClProgram(OpenDevice device, long program) {
    this.cl = device.cl();
    this.device = device;
    this.program = program;
  }

  /** Builds a program that was just created, and takes it over. */
  static OpenClProgram build(OpenDevice device, long program, List<String> options) {
    OpenCl cl = device.cl();
    OpenClProgram built = new OpenClProgram(device, program);
    Unloader.whenUnreachable(built, () -> cl.call(RELEASE_PROGRAM, program));
    int status =
        ForeignCompilers.run(
            () -> {
              try (Arena arena = Arena.ofConfined()) {
                return cl.attempt(
                    BUILD_PROGRAM,
                    program,
                    0,
                    0,
                    arena.allocateFrom(String.join(" ", options)).address(),
                    0,
                    0);
              }
            });
    if (status == CL_BUILD_PROGRAM_FAILURE.value() || status == CL_INVALID_BUILD_OPTIONS.value()) {
      throw new DeviceException(
          "the OpenCL compiler failed with "
              + NativeConstant.describe(ClConstant.values(), status)
              + ":\n"
              + built.log());
    }
    OpenCl.check(BUILD_PROGRAM, status);
    return built;
  }

  @Override
  public byte[] binary() {
    long size = cl.number(GET_PROGRAM_INFO, program, CL_PROGRAM_BINARY_SIZES);
    try (Arena arena = Arena.ofConfined()) {
      return NativeLibrary.bytes(
          size,
          binary ->
              cl.call(
                  GET_PROGRAM_INFO,
                  program,
                  CL_PROGRAM_BINARIES.value(),
                  Long.BYTES,
                  arena.allocateFrom(ValueLayout.JAVA_LONG, binary).address(),
                  0));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public Driver.@Nullable Entry entry(String name) {
    try (Arena arena = Arena.ofConfined()) {
      long kernel =
          cl.createUnless(
              status -> status == CL_INVALID_KERNEL_NAME.value(),
              CREATE_KERNEL,
              program,
              arena.allocateFrom(name).address());
      return kernel == 0 ? null : OpenClKernel.of(device, kernel);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private String log() {
    long id = device.id();
    int property = CL_PROGRAM_BUILD_LOG.value();
    try {
      long size =
          NativeLibrary.output(
              count -> cl.call(GET_PROGRAM_BUILD_INFO, program, id, property, 0, 0, count));
      return NativeLibrary.text(
          size, text -> cl.call(GET_PROGRAM_BUILD_INFO, program, id, property, size, text, 0));
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
