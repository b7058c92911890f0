// Applies a function at SIZE indices; with PACK, to that many neighbours at a time by wide loads.
KERNEL run(CONTEXT) {
  Index first = 0;
#ifdef PACK
  for (Index pack = GLOBAL_ID; pack < SIZE / PACK; pack += GLOBAL_SIZE) apply_pack(PASS, pack);
  first = SIZE / PACK * PACK;
#endif
  for (Index index = first + GLOBAL_ID; index < SIZE; index += GLOBAL_SIZE) apply(PASS, index, 0);
}
