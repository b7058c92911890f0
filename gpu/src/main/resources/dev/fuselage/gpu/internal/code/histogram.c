// Adds SIZE values into few BINS, first in each group's own copy. A tuple is whether to add, the
// bin, and the value.
KERNEL run(CONTEXT) {
  SHARED Amount sums[CAPACITY];
  for (u32 bin = LOCAL_ID; bin < BINS; bin += GROUP) sums[bin] = 0;
  BARRIER;
  for (Index index = GLOBAL_ID; index < SIZE; index += GLOBAL_SIZE) {
    const Tuple next = produce(PASS, index, 0);
    if (next.f0) add_to_local(&sums[next.f1], next.f2);
  }
  BARRIER;
  for (u32 bin = LOCAL_ID; bin < BINS; bin += GROUP) {
    if (sums[bin] != 0) add_to_global(TARGET + bin, sums[bin]);
  }
}
