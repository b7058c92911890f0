// Counts each value of one byte of the keys, in one of a line's TILES tiles.
KERNEL run(CONTEXT) {
  SHARED u32 counts[256];
  const Index line = GROUP_ID / TILES, number = GROUP_ID % TILES;
  const Index start = number * (GROUP * ITEMS);
  const u32 count = LESSER(LENGTH - start, GROUP * ITEMS);
  for (u32 digit = LOCAL_ID; digit < 256; digit += GROUP) counts[digit] = 0;
  BARRIER;
  FOR_EACH_FETCHED(LOCAL_ID, count, GROUP, produce(PASS, line, start + at),
                   atomic32_ADD(&counts[key(PASS, value) >> SHIFT & 255], 1u))
  BARRIER;
  for (u32 digit = LOCAL_ID; digit < 256; digit += GROUP) {
    COUNTS[((i64) line * 256 + digit) * TILES + number] = counts[digit];
  }
}
