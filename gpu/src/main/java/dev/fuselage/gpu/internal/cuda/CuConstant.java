package dev.fuselage.gpu.internal.cuda;

import dev.fuselage.gpu.internal.driver.NativeConstant;

/** The constants of {@code cuda.h} and {@code nvrtc.h} that are used. */
public enum CuConstant implements NativeConstant {
  CUDA_ERROR_INVALID_VALUE(1),
  CUDA_ERROR_OUT_OF_MEMORY(2),
  CUDA_ERROR_NOT_FOUND(500),
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK(1),
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK(8),
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT(16),
  CU_DEVICE_ATTRIBUTE_INTEGRATED(18),
  CU_DEVICE_ATTRIBUTE_COMPUTE_MODE(20),
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR(75),
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR(76),
  CU_COMPUTEMODE_PROHIBITED(2),
  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK(0),
  CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES(1),
  CU_POINTER_ATTRIBUTE_RANGE_START_ADDR(11),
  NVRTC_ERROR_INVALID_OPTION(5),
  NVRTC_ERROR_COMPILATION(6);

  private final int value;

  CuConstant(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
