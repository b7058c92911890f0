package dev.fuselage.gpu.internal.cuda;

import dev.fuselage.gpu.internal.driver.NativeFunction;

/** The functions of {@code nvrtc.h} that are used. */
public enum NvrtcFunction implements NativeFunction {
  VERSION("nvrtcVersion", "ipp"),
  GET_ERROR_STRING("nvrtcGetErrorString", "pi"),
  GET_NUM_SUPPORTED_ARCHS("nvrtcGetNumSupportedArchs", "ip"),
  GET_SUPPORTED_ARCHS("nvrtcGetSupportedArchs", "ip"),
  CREATE_PROGRAM("nvrtcCreateProgram", "ipppipp"),
  COMPILE_PROGRAM("nvrtcCompileProgram", "ipip"),
  GET_PROGRAM_LOG_SIZE("nvrtcGetProgramLogSize", "ipp"),
  GET_PROGRAM_LOG("nvrtcGetProgramLog", "ipp"),
  GET_CUBIN_SIZE("nvrtcGetCUBINSize", "ipp"),
  GET_CUBIN("nvrtcGetCUBIN", "ipp"),
  GET_PTX_SIZE("nvrtcGetPTXSize", "ipp"),
  GET_PTX("nvrtcGetPTX", "ipp"),
  DESTROY_PROGRAM("nvrtcDestroyProgram", "ip");

  private final String symbol;
  private final String signature;

  NvrtcFunction(String symbol, String signature) {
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
