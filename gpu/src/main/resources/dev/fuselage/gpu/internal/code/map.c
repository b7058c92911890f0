// Applies a function at SIZE indices; with PACK, to that many at a time while whole groups can.
KERNEL run(CONTEXT) {
  Index first = 0;
#ifdef PACK
  const Index packs = SIZE / (PACK * GROUP) * GROUP;
  for (Index pack = GLOBAL_ID; pack < packs; pack += GLOBAL_SIZE) apply_pack(PASS, pack);
  first = packs * PACK;
#endif
  for (Index index = first + GLOBAL_ID; index < SIZE; index += GLOBAL_SIZE) apply(PASS, index, 0);
}
