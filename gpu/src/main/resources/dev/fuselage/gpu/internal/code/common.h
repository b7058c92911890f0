// What both dialects share. A bool is a u8, and a float16 is its bits in a u16.
typedef short i16;
typedef int i32;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef float f32;

#define GLOBAL_ID (GROUP_ID * GROUP + LOCAL_ID)
#define GLOBAL_SIZE (GROUP_COUNT * GROUP)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))

// A field of a packed struct may lie at any byte. Every buffer starts aligned.
#define DEFINE_ACCESS(T)                                               \
  FUNCTION T load_##T(GLOBAL u8* buffer, i64 offset) {                 \
    if ((offset & (sizeof(T) - 1)) == 0) return *(GLOBAL T*) (buffer + offset); \
    union { T value; u8 bytes[sizeof(T)]; } parts;                     \
    for (u32 i = 0; i < sizeof(T); i++) parts.bytes[i] = buffer[offset + i]; \
    return parts.value;                                                \
  }                                                                    \
  FUNCTION void store_##T(GLOBAL u8* buffer, i64 offset, T value) {    \
    if ((offset & (sizeof(T) - 1)) == 0) {                             \
      *(GLOBAL T*) (buffer + offset) = value;                          \
      return;                                                          \
    }                                                                  \
    union { T value; u8 bytes[sizeof(T)]; } parts = {value};           \
    for (u32 i = 0; i < sizeof(T); i++) buffer[offset + i] = parts.bytes[i]; \
  }

// As Java's: NaN wins, and -0.0 is less than 0.0.
#define DEFINE_EXTREMES(T)                                                                   \
  FUNCTION T min_##T(T a, T b) { return a != a || a < b || (a == b && signbit(a)) ? a : b; } \
  FUNCTION T max_##T(T a, T b) { return a != a || a > b || (a == b && signbit(b)) ? a : b; }

// The first guess is zero, because a plain read would race with the other work-items' updates.
#define DEFINE_ATOMIC(name, SPACE, T, BITS, shortcut, updated)                               \
  FUNCTION T name(SPACE T* at, T value) {                                                    \
    shortcut                                                                                 \
    for (u##BITS guess = 0;;) {                                                              \
      T old = T##_of_bits(guess);                                                            \
      u##BITS seen =                                                                         \
          atomic##BITS##_COMPARE_AND_SWAP((SPACE u##BITS*) at, guess, bits_of_##T(updated)); \
      if (seen == guess) return old;                                                         \
      guess = seen;                                                                          \
    }                                                                                        \
  }

#define DEFINE_ATOMICS(T, BITS)                                                                      \
  DEFINE_ATOMIC(GLOBAL_ADD_##T, GLOBAL, T, BITS, TRY_NATIVE_ADD_##T(at, value), add_##T(old, value)) \
  DEFINE_ATOMIC(LOCAL_ADD_##T, LOCAL, T, BITS, TRY_NATIVE_ADD_##T(at, value), add_##T(old, value))   \
  DEFINE_ATOMIC(GLOBAL_MIN_##T, GLOBAL, T, BITS, , min_##T(old, value))                              \
  DEFINE_ATOMIC(GLOBAL_MAX_##T, GLOBAL, T, BITS, , max_##T(old, value))

#define add_f32(a, b) ((a) + (b))
#define fma_f32 fma

DEFINE_ACCESS(i8)
DEFINE_ACCESS(i16)
DEFINE_ACCESS(i32)
DEFINE_ACCESS(i64)
DEFINE_ACCESS(u8)
DEFINE_ACCESS(u16)
DEFINE_ACCESS(u32)
DEFINE_ACCESS(u64)
DEFINE_ACCESS(f32)
DEFINE_EXTREMES(f32)
DEFINE_ATOMICS(f32, 32)

#define LOCAL_ADD_u32 atomic32_ADD

// By halves, since GPUs add 64 bits in local memory only by compare-and-swap.
FUNCTION void LOCAL_ADD_u64(LOCAL u64* at, u64 value) {
  LOCAL u32* halves = (LOCAL u32*) at;
  const u32 low = value;
  const u32 high = (value >> 32) + (atomic32_ADD(halves, low) > ~low);
  if (high != 0) atomic32_ADD(halves + 1, high);
}

// Whether this is the launch's first failure, which may then write its details after the flag.
FUNCTION bool claim(GLOBAL i64* failure, u32 number) {
  return atomic32_COMPARE_AND_SWAP((GLOBAL u32*) failure, 0u, number) == 0;
}
