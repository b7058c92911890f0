// The loops that several skeletons share.
#define UNROLLED _Pragma("unroll")

// How many neighbouring work-items can shuffle values among themselves.
#define LOCKSTEP (GROUP < WARP ? 1 : WARP)

// Runs `use` for each `at` from `first` to below `end`, with `value` as what `fetch` gives there.
// It fetches BATCH values before it uses any: one load at a time leaves the memory bus half idle.
#define FOR_EACH_FETCHED(first, end, stride, fetch, use)                       \
  {                                                                            \
    Index next = first;                                                        \
    if (BATCH > 1) {                                                           \
      for (; next + (BATCH - 1) * (stride) < end; next += BATCH * (stride)) {  \
        Tuple values[BATCH];                                                   \
        UNROLLED for (u32 turn = 0; turn < BATCH; turn++) {                    \
          const Index at = next + turn * (stride);                             \
          values[turn] = fetch;                                                \
        }                                                                      \
        UNROLLED for (u32 turn = 0; turn < BATCH; turn++) {                    \
          const Index at = next + turn * (stride);                             \
          const Tuple value = values[turn];                                    \
          use;                                                                 \
        }                                                                      \
      }                                                                        \
    }                                                                          \
    _Pragma("unroll 1") for (Index at = next; at < end; at += stride) {        \
      const Tuple value = fetch;                                               \
      use;                                                                     \
    }                                                                          \
  }

// Turns each `active` work-item's `total` into that of all up to it; those come first in the group.
// `combined` joins `earlier` and `total`, and `totals` is local memory with a T for each work-item.
#define SCAN_GROUP(T, total, totals, active, combined)                         \
  UNROLLED for (u32 distance = 1; distance < LOCKSTEP; distance *= 2) {        \
    const T earlier = shuffle_up(total, distance);                             \
    if (active && LOCAL_ID % LOCKSTEP >= distance) total = combined;           \
  }                                                                            \
  for (u32 distance = LOCKSTEP; distance < GROUP; distance *= 2) {             \
    totals[LOCAL_ID] = total;                                                  \
    BARRIER;                                                                   \
    if (active && LOCAL_ID >= distance) {                                      \
      const T earlier = totals[(LOCAL_ID | (LOCKSTEP - 1)) - distance];        \
      total = combined;                                                        \
    }                                                                          \
    BARRIER;                                                                   \
  }
