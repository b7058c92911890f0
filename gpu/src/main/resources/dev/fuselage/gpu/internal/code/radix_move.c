// Moves a tile's elements to their places by one byte of the keys; COUNTS now holds running sums.
// The tile is first sorted by that byte, four bits at a time, so that its writes come in runs.
#define DIGIT(tuple) ((u32) (key(PASS, tuple) >> SHIFT & 255))

KERNEL run(CONTEXT) {
  SHARED Tuple tile[GROUP * ITEMS];
  SHARED u16 ranks[16 * GROUP]; // for each value of the four bits, a counter for each work-item
  SHARED u32 sums[GROUP];
  SHARED Index bases[256];
  const u32 item = LOCAL_ID, first = item * ITEMS;
  const Index line = GROUP_ID / TILES, number = GROUP_ID % TILES;
  const Index start = number * (GROUP * ITEMS);
  const u32 count = LESSER(LENGTH - start, GROUP * ITEMS);

  for (u32 i = item; i < count; i += GROUP) tile[i] = produce(PASS, line, start + i);

  for (u32 low = 0; low < 8; low += 4) {
    Tuple own[ITEMS];
    u16 counter[ITEMS], earlier[ITEMS];
    BARRIER;
    for (u32 digit = 0; digit < 16; digit++) ranks[digit * GROUP + item] = 0;
#pragma unroll
    for (u32 i = 0; i < ITEMS; i++) {
      if (first + i < count) {
        own[i] = tile[first + i];
        counter[i] = (DIGIT(own[i]) >> low & 15) * GROUP + item;
        earlier[i] = ranks[counter[i]]++;
      }
    }
    BARRIER;

    // An exclusive scan of all the counters: sixteen by each work-item, then across the group.
    u32 sum = 0;
    for (u32 i = item * 16; i < item * 16 + 16; i++) {
      const u32 next = sum + ranks[i];
      ranks[i] = sum;
      sum = next;
    }
    u32 running = sum;
    for (u32 distance = 1; distance < GROUP; distance *= 2) {
      sums[item] = running;
      BARRIER;
      if (item >= distance) running += sums[item - distance];
      BARRIER;
    }
    sums[item] = running - sum;
    BARRIER;

#pragma unroll
    for (u32 i = 0; i < ITEMS; i++) {
      if (first + i < count) tile[sums[counter[i] / 16] + ranks[counter[i]] + earlier[i]] = own[i];
    }
  }
  BARRIER;

  for (u32 i = item; i < count; i += GROUP) {
    const u32 digit = DIGIT(tile[i]);
    if (i + 1 == count || DIGIT(tile[i + 1]) != digit) {
      bases[digit] = COUNTS[((i64) line * 256 + digit) * TILES + number] - (i + 1);
    }
  }
  BARRIER;
  for (u32 i = item; i < count; i += GROUP) consume(PASS, line, bases[DIGIT(tile[i])] + i, tile[i]);
}
