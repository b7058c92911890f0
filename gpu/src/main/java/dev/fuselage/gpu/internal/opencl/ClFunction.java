package dev.fuselage.gpu.internal.opencl;

import dev.fuselage.gpu.internal.driver.NativeFunction;

/** The functions of {@code cl.h} that are used. */
public enum ClFunction implements NativeFunction {
  GET_PLATFORM_IDS("clGetPlatformIDs", "iipp"),
  GET_DEVICE_IDS("clGetDeviceIDs", "iplipp"),
  GET_DEVICE_INFO("clGetDeviceInfo", "ipilpp"),
  CREATE_CONTEXT("clCreateContext", "ppipppp"),
  RELEASE_CONTEXT("clReleaseContext", "ip"),
  CREATE_COMMAND_QUEUE("clCreateCommandQueue", "ppplp"),
  CREATE_BUFFER("clCreateBuffer", "ppllpp"),
  GET_MEM_OBJECT_INFO("clGetMemObjectInfo", "ipilpp"),
  RETAIN_MEM_OBJECT("clRetainMemObject", "ip"),
  RELEASE_MEM_OBJECT("clReleaseMemObject", "ip"),
  ENQUEUE_WRITE_BUFFER("clEnqueueWriteBuffer", "ippillpipp"),
  ENQUEUE_READ_BUFFER("clEnqueueReadBuffer", "ippillpipp"),
  ENQUEUE_COPY_BUFFER("clEnqueueCopyBuffer", "ippplllipp"),
  ENQUEUE_FILL_BUFFER("clEnqueueFillBuffer", "ippplllipp"),
  CREATE_PROGRAM_WITH_SOURCE("clCreateProgramWithSource", "ppippp"),
  CREATE_PROGRAM_WITH_BINARY("clCreateProgramWithBinary", "ppippppp"),
  BUILD_PROGRAM("clBuildProgram", "ipipppp"),
  GET_PROGRAM_INFO("clGetProgramInfo", "ipilpp"),
  GET_PROGRAM_BUILD_INFO("clGetProgramBuildInfo", "ippilpp"),
  RELEASE_PROGRAM("clReleaseProgram", "ip"),
  CREATE_KERNEL("clCreateKernel", "pppp"),
  GET_KERNEL_INFO("clGetKernelInfo", "ipilpp"),
  GET_KERNEL_ARG_INFO("clGetKernelArgInfo", "ipiilpp"),
  GET_KERNEL_WORK_GROUP_INFO("clGetKernelWorkGroupInfo", "ippilpp"),
  SET_KERNEL_ARG("clSetKernelArg", "ipilp"),
  RELEASE_KERNEL("clReleaseKernel", "ip"),
  ENQUEUE_ND_RANGE_KERNEL("clEnqueueNDRangeKernel", "ippipppipp"),
  FLUSH("clFlush", "ip"),
  FINISH("clFinish", "ip");

  private final String symbol;
  private final String signature;

  ClFunction(String symbol, String signature) {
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
