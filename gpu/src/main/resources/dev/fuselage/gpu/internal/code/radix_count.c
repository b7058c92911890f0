// Counts each value of one byte of the keys, in one of a line's TILES tiles.
KERNEL run(CONTEXT) {
  SHARED u32 counts[256];
  const Index line = GROUP_ID / TILES, number = GROUP_ID % TILES;
  const Index start = number * (GROUP * ITEMS);
  const u32 count = LESSER(LENGTH - start, GROUP * ITEMS);
  for (u32 digit = LOCAL_ID; digit < 256; digit += GROUP) counts[digit] = 0;
  BARRIER;
  for (u32 i = LOCAL_ID; i < count; i += GROUP) {
    atomic32_ADD(&counts[key(PASS, produce(PASS, line, start + i)) >> SHIFT & 255], 1u);
  }
  BARRIER;
  for (u32 digit = LOCAL_ID; digit < 256; digit += GROUP) {
    COUNTS[((i64) line * 256 + digit) * TILES + number] = counts[digit];
  }
}
