// Adds SIZE values into few BINS, first in each group's own copy. A tuple is whether to add, the
// bin, and the value.
KERNEL run(CONTEXT) {
  SHARED Amount sums[CAPACITY];
  for (u32 bin = LOCAL_ID; bin < BINS; bin += GROUP) sums[bin] = 0;
  BARRIER;
  FOR_EACH_FETCHED(GLOBAL_ID, SIZE, GLOBAL_SIZE, produce(PASS, at, 0),
                   if (value.f0) add_to_local(&sums[value.f1], value.f2))
  BARRIER;
  for (u32 bin = LOCAL_ID; bin < BINS; bin += GROUP) {
    if (sums[bin] != 0) add_to_global(TARGET + bin, sums[bin]);
  }
}
