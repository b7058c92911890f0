package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.GET_DEVICE_INFO;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Asks an OpenCL device about itself, which needs no context. */
final class ClCapabilities {
  private final OpenCl cl;
  private final long device;

  ClCapabilities(OpenCl cl, long device) {
    this.cl = cl;
    this.device = device;
  }

  /**
   * What it can do.
   *
   * @throws DeviceException if it cannot run our kernels at all
   */
  Capabilities query() {
    String name = cl.text(device, CL_DEVICE_NAME);
    if (number(CL_DEVICE_AVAILABLE) == 0) {
      throw new DeviceException("the driver says that " + name + " is offline");
    }
    if (number(CL_DEVICE_COMPILER_AVAILABLE) == 0) {
      throw new DeviceException(name + " has no compiler");
    }
    List<String> extensions = List.of(cl.text(device, CL_DEVICE_EXTENSIONS).split("\\s+"));
    long floats = number(CL_DEVICE_SINGLE_FP_CONFIG);
    boolean roundsCorrectly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT.value()) != 0;
    List<String> caveats = new ArrayList<>();
    if (!roundsCorrectly) {
      caveats.add("float32 division and sqrt are not correctly rounded");
    }
    if ((floats & CL_FP_DENORM.value()) == 0) {
      caveats.add("float32 subnormals become zero");
    }
    return new Capabilities(
        name,
        cl.text(device, CL_DEVICE_VERSION) + ", driver " + cl.text(device, CL_DRIVER_VERSION),
        (int) number(CL_DEVICE_MAX_COMPUTE_UNITS),
        number(CL_DEVICE_GLOBAL_MEM_SIZE),
        number(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        number(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
        new LaunchLimits(
            number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
            cl.sizes(device, CL_DEVICE_MAX_WORK_ITEM_SIZES),
            Collections.nCopies(3, Long.MAX_VALUE),
            number(CL_DEVICE_LOCAL_MEM_SIZE)),
        number(CL_DEVICE_MAX_PARAMETER_SIZE),
        extensions.contains("cl_khr_fp64"),
        extensions.containsAll(
            List.of("cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics")),
        roundsCorrectly ? List.of("-w", "-cl-fp32-correctly-rounded-divide-sqrt") : List.of("-w"),
        caveats);
  }

  private long number(ClConstant property) {
    return cl.number(GET_DEVICE_INFO, device, property);
  }
}
