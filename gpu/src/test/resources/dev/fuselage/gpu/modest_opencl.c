// Makes the OpenCL library that it is linked with look like a modest GPU's, and holds callers to that:
// no float64 or 64-bit atomics, little local memory, and kernels that take smaller groups than the
// device. Around that device are a broken platform, and one with a dead and a busy GPU.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(&name)) dlsym(RTLD_NEXT, #name))
#define ANSWER(type, ...) \
  { const type answer[] = {__VA_ARGS__}; return reply(answer, sizeof answer, room, value, size); }

#define LOCAL_BYTES 16384
#define BROKEN_PLATFORM ((cl_platform_id) 8)
#define TROUBLED_PLATFORM ((cl_platform_id) 16)
#define DEAD_DEVICE ((cl_device_id) 8)
#define BUSY_DEVICE ((cl_device_id) 16)

static const size_t largest_group[] = {128, 128, 4};
static cl_device_id real_device;
static int contexts;

int context_count(void) { return contexts; }

// What its compiler says of each kernel. A test may change them for the kernels that follow.
static size_t kernel_group = 64, drivers_bytes = 24;

int set_kernel_limits(int group, int bytes) { return kernel_group = group, drivers_bytes = bytes, 0; }

static cl_int reply(const void* answer, size_t length, size_t room, void* value, size_t* size) {
  if (value && room < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, answer, length);
  if (size) *size = length;
  return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (count) *count = 3;
  if (!platforms) return CL_SUCCESS;
  platforms[0] = BROKEN_PLATFORM;
  platforms[1] = TROUBLED_PLATFORM;
  return REAL(clGetPlatformIDs)(1, platforms + 2, NULL);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices, cl_uint* count) {
  if (platform == BROKEN_PLATFORM) return CL_OUT_OF_HOST_MEMORY;
  if (count) *count = platform == TROUBLED_PLATFORM ? 2 : 1;
  if (!devices) return CL_SUCCESS;
  if (platform == TROUBLED_PLATFORM) return devices[0] = DEAD_DEVICE, devices[1] = BUSY_DEVICE, CL_SUCCESS;
  const cl_int status = REAL(clGetDeviceIDs)(platform, type, 1, devices, NULL);
  real_device = devices[0];
  return status;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  if (device == DEAD_DEVICE) return CL_INVALID_DEVICE;
  switch (name) {
    case CL_DEVICE_TYPE: ANSWER(cl_device_type, device == BUSY_DEVICE ? CL_DEVICE_TYPE_ACCELERATOR : CL_DEVICE_TYPE_GPU)
    case CL_DEVICE_NAME: return reply(device == BUSY_DEVICE ? "Hogged" : "Modest", 7, room, value, size);
    case CL_DEVICE_EXTENSIONS: ANSWER(char, "cl_khr_byte_addressable_store")
    case CL_DEVICE_LOCAL_MEM_SIZE: ANSWER(cl_ulong, LOCAL_BYTES)
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: ANSWER(size_t, 256)
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply(largest_group, sizeof largest_group, room, value, size);
    default: return REAL(clGetDeviceInfo)(real_device, name, room, value, size);
  }
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
  if (devices[0] != real_device) return *status = CL_DEVICE_NOT_AVAILABLE, NULL;
  contexts++;
  return REAL(clCreateContext)(properties, count, devices, notify, data, status);
}

// The real compiler has float64, so naming the type or writing a literal of it is made an error.
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths, cl_int* status) {
  const char* both[] = {
      "#undef cl_khr_fp64\n#undef cl_khr_int64_base_atomics\n#undef cl_khr_int64_extended_atomics\n"
      "#pragma OPENCL EXTENSION cl_khr_fp64 : disable\n#define double no_such_type\n#define as_double no_such_cast\n",
      texts[0]};
  for (const char* literal = texts[0]; (literal = strstr(literal, "0x")); literal++) {
    char* end;
    strtod(literal, &end);
    if (memchr(literal, 'p', end - literal) && *end != 'f') both[0] = "#error a float64 literal\n";
  }
  return REAL(clCreateProgramWithSource)(context, 2, both, NULL, status);
}

// Optimising would take most of the tests' time.
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  char more[4096];
  snprintf(more, sizeof more, "-w -cl-opt-disable -DFUNCTION=static %s", options);
  return REAL(clBuildProgram)(program, count, devices, more, notify, data);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t room, void* value, size_t* size) {
  if (name == CL_KERNEL_WORK_GROUP_SIZE) ANSWER(size_t, kernel_group)
  const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, room, value, size);
  if (name == CL_KERNEL_LOCAL_MEM_SIZE && value) *(cl_ulong*) value += drivers_bytes;
  return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset, const size_t* items,
                              const size_t* group, cl_uint count, const cl_event* waits, cl_event* event) {
  size_t group_size = 1;
  for (cl_uint axis = 0; group && axis < rank; axis++) {
    if (group[axis] > largest_group[axis]) return CL_INVALID_WORK_ITEM_SIZE;
    group_size *= group[axis];
  }
  if (group_size > kernel_group) return CL_INVALID_WORK_GROUP_SIZE;
  cl_ulong local_bytes;
  clGetKernelWorkGroupInfo(kernel, real_device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
  if (local_bytes > LOCAL_BYTES) return CL_OUT_OF_RESOURCES;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, rank, offset, items, group, count, waits, event);
}
