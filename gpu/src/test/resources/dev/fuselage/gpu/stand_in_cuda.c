// Stands in for the CUDA driver and for NVRTC. Its memory is the host's and its kernels do nothing,
// but it holds callers to the driver's rules on contexts, mappings and launches.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OK, INVALID_VALUE, UNAVAILABLE = 46, INVALID_CONTEXT = 201, NOT_FOUND = 500, OUT_OF_RESOURCES = 701, UNKNOWN = 999 };
enum { SOUND, BUSY, DEAD, PROHIBITED, ANCIENT, LAST, DEVICE_COUNT };

// Contexts: each thread of the operating system has a stack of them.
static _Thread_local int depth;
static _Atomic int retained;
#define IN_CONTEXT if (depth == 0) return INVALID_CONTEXT;

int context_count(void) { return retained; }

int cuDevicePrimaryCtxRetain(long* context, int device) {
  if (device == BUSY || device == PROHIBITED) return device == BUSY ? UNAVAILABLE : UNKNOWN;
  return retained++, *context = 0x1000 + device, OK;
}

// The pause lets other threads catch up, and contend for whatever the caller does next.
int cuCtxPushCurrent_v2(long context) { return usleep(20), depth++, OK; }
int cuCtxPopCurrent_v2(long* context) { IN_CONTEXT return depth--, OK; }
int cuStreamSynchronize(long stream) { IN_CONTEXT return OK; }

// Devices.
int cuInit(int flags) { return OK; }
int cuDriverGetVersion(int* version) { return *version = 12080, OK; }
int cuDeviceGetCount(int* count) { return *count = DEVICE_COUNT, OK; }
int cuDeviceGet(int* device, int ordinal) { return *device = ordinal, ordinal == DEAD ? UNKNOWN : OK; }
int cuDeviceGetName(char* name, int room, int device) { return strcpy(name, "Stand-in"), OK; }
int cuDeviceTotalMem_v2(long* bytes, int device) { return *bytes = 1L << 30, OK; }
int cuGetErrorName(int status, const char** name) { return *name = status == UNAVAILABLE ? "CUDA_ERROR_DEVICE_UNAVAILABLE" : "CUDA_ERROR", OK; }

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int values[] = {[1] = 1024, [8] = 49152, [16] = 4, [20] = device == PROHIBITED ? 2 : 0, [75] = device == ANCIENT ? 3 : 9, [76] = 0};
  return attribute > 76 ? INVALID_VALUE : (*value = values[attribute], OK);
}

// Memory: chunks, each in a range of addresses. A plain allocation is its own range.
typedef struct { long start, size, range; } Chunk;
static Chunk chunks[4096];
static int chunk_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

int map_chunk(long start, long size, long range) {
  pthread_mutex_lock(&lock);
  chunks[chunk_count++] = (Chunk) {start, size, range};
  return pthread_mutex_unlock(&lock);
}

static Chunk* chunk_at(long pointer) {
  pthread_mutex_lock(&lock);
  Chunk* found = NULL;
  for (Chunk* chunk = chunks; chunk < chunks + chunk_count; chunk++) {
    if (pointer >= chunk->start && pointer < chunk->start + chunk->size) found = chunk;
  }
  pthread_mutex_unlock(&lock);
  return found;
}

int unmap_chunk(long start) { return chunk_at(start)->size = 0; }

static int is_mapped(long start, long size) {
  for (long at = start; at < start + size; at = chunk_at(at)->start + chunk_at(at)->size) {
    if (!chunk_at(at) || chunk_at(at)->range != chunk_at(start)->range) return 0;
  }
  return 1;
}

static int copy(long to, long from, long size, int allowed) {
  IN_CONTEXT
  return allowed ? (memmove((void*) to, (void*) from, size), OK) : INVALID_VALUE;
}

int cuMemAlloc_v2(long* pointer, long size) { IN_CONTEXT *pointer = (long) calloc(size, 1); return map_chunk(*pointer, size, *pointer); }
int cuMemAllocHost_v2(void** pointer, long size) { IN_CONTEXT return *pointer = malloc(size), OK; }
int cuMemFree_v2(long pointer) { IN_CONTEXT unmap_chunk(pointer); return free((void*) pointer), OK; }
int cuMemsetD32_v2(long pointer, int zero, long words) { IN_CONTEXT return memset((void*) pointer, zero, 4 * words), OK; }
int cuMemcpyHtoD_v2(long to, long from, long size) { return copy(to, from, size, is_mapped(to, size)); }
int cuMemcpyDtoH_v2(long to, long from, long size) { return copy(to, from, size, is_mapped(from, size)); }
int cuMemcpyDtoD_v2(long to, long from, long size) { return copy(to, from, size, is_mapped(to, size) && is_mapped(from, size)); }

int cuMemGetAddressRange_v2(long* start, long* size, long pointer) {
  IN_CONTEXT
  const Chunk* chunk = chunk_at(pointer);
  if (chunk && start) *start = chunk->start;
  if (chunk && size) *size = chunk->size;
  return chunk ? OK : NOT_FOUND;
}

int cuPointerGetAttribute(long* value, int attribute, long pointer) {
  return attribute == 11 && chunk_at(pointer) ? (*value = chunk_at(pointer)->range, OK) : INVALID_VALUE;
}

// Kernels. A test may change the limits of those that follow.
static int kernel_limits[] = {1024, 0};
static _Atomic int last_block[3];

int set_kernel_limits(int threads, int shared_bytes) { return kernel_limits[0] = threads, kernel_limits[1] = shared_bytes, OK; }
int last_block_along(int axis) { return last_block[axis]; }

int cuModuleLoadData(long* module, const char* image) { IN_CONTEXT return *module = 1, OK; }
int cuModuleUnload(long module) { IN_CONTEXT return OK; }
int cuModuleGetFunction(long* function, long module, const char* name) { IN_CONTEXT return *function = 1, OK; }
int cuFuncGetAttribute(int* value, int attribute, long function) { IN_CONTEXT return *value = kernel_limits[attribute], OK; }

int cuLaunchKernel(long function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x, unsigned y, unsigned z,
                   unsigned shared_bytes, long stream, void** arguments, void** extra) {
  IN_CONTEXT
  if (grid_x >> 31 || grid_y > 65535 || grid_z > 65535 || z > 64 || shared_bytes + kernel_limits[1] > 49152) return INVALID_VALUE;
  if (x * y * z > kernel_limits[0]) return OUT_OF_RESOURCES;
  return last_block[0] = x, last_block[1] = y, last_block[2] = z, OK;
}

// NVRTC.
int nvrtcVersion(int* major, int* minor) { return *major = 12, *minor = 8, OK; }
int nvrtcGetNumSupportedArchs(int* count) { return *count = 2, OK; }
int nvrtcGetSupportedArchs(int* architectures) { return architectures[0] = 50, architectures[1] = 90, OK; }
int nvrtcCreateProgram(long* program) { return *program = 1, OK; }
int nvrtcCompileProgram(void) { return OK; }
int nvrtcGetCUBINSize(long program, long* size) { return *size = 1, OK; }
int nvrtcGetCUBIN(void) { return OK; }
int nvrtcDestroyProgram(void) { return OK; }
