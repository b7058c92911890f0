package dev.fuselage.gpu.internal.cuda;

import dev.fuselage.gpu.internal.driver.NativeFunction;

/** The functions of {@code cuda.h} that are used. */
public enum CuFunction implements NativeFunction {
  INIT("cuInit", "ii"),
  DRIVER_GET_VERSION("cuDriverGetVersion", "ip"),
  GET_ERROR_NAME("cuGetErrorName", "iip"),
  DEVICE_GET_COUNT("cuDeviceGetCount", "ip"),
  DEVICE_GET("cuDeviceGet", "ipi"),
  DEVICE_GET_NAME("cuDeviceGetName", "ipii"),
  DEVICE_GET_ATTRIBUTE("cuDeviceGetAttribute", "ipii"),
  DEVICE_TOTAL_MEM("cuDeviceTotalMem_v2", "ipi"),
  DEVICE_PRIMARY_CTX_RETAIN("cuDevicePrimaryCtxRetain", "ipi"),
  CTX_PUSH_CURRENT("cuCtxPushCurrent_v2", "ip"),
  CTX_POP_CURRENT("cuCtxPopCurrent_v2", "ip"),
  STREAM_SYNCHRONIZE("cuStreamSynchronize", "ip"),
  MEM_ALLOC("cuMemAlloc_v2", "ipl"),
  MEM_ALLOC_HOST("cuMemAllocHost_v2", "ipl"),
  MEM_FREE("cuMemFree_v2", "il"),
  MEM_GET_ADDRESS_RANGE("cuMemGetAddressRange_v2", "ippl"),
  POINTER_GET_ATTRIBUTE("cuPointerGetAttribute", "ipil"),
  MEMCPY_H_TO_D("cuMemcpyHtoD_v2", "ilpl"),
  MEMCPY_D_TO_H("cuMemcpyDtoH_v2", "ipll"),
  MEMCPY_D_TO_D("cuMemcpyDtoD_v2", "illl"),
  MEMSET_D32("cuMemsetD32_v2", "ilil"),
  MODULE_LOAD_DATA("cuModuleLoadData", "ipp"),
  MODULE_UNLOAD("cuModuleUnload", "ip"),
  MODULE_GET_FUNCTION("cuModuleGetFunction", "ippp"),
  FUNC_GET_ATTRIBUTE("cuFuncGetAttribute", "ipip"),
  FUNC_GET_PARAM_INFO("cuFuncGetParamInfo", "iplpp"),
  LAUNCH_KERNEL("cuLaunchKernel", "ipiiiiiiippp");

  private final String symbol;
  private final String signature;

  CuFunction(String symbol, String signature) {
    this.symbol = symbol;
    this.signature = signature;
  }

  @Override
  public String symbol() {
    return symbol;
  }

  @Override
  public String signature() {
    return signature;
  }
}
