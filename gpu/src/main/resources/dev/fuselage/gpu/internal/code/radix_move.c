// Moves a tile's elements to their places by one byte of the keys; COUNTS now holds running sums.
// The tile is first sorted by that byte, four bits at a time, so that its writes come in runs.
#define DIGIT(tuple) ((u32) (key(PASS, tuple) >> SHIFT & 255))

// Each work-item has a 16-bit counter for each value of the four bits: those for 0 to 7 in the low
// halves of eight words, and the others in the high halves. A ninth word keeps the scan's strides odd.
#define WORDS 9
#define WORD_FOR(bits) counters[(bits) % 8 * GROUP + item]
#define HALF_FOR(bits) ((bits) / 8 * 16)

KERNEL run(CONTEXT) {
  SHARED Tuple tile[GROUP * ITEMS];
  SHARED u32 counters[WORDS * GROUP];
  SHARED u32 sums[GROUP];
  SHARED Index bases[256];
  const u32 item = LOCAL_ID, first = item * ITEMS;
  const Index line = GROUP_ID / TILES, number = GROUP_ID % TILES;
  const Index start = number * (GROUP * ITEMS);
  const u32 count = LESSER(LENGTH - start, GROUP * ITEMS);

  for (u32 digit = item; digit < 256; digit += GROUP) {
    bases[digit] = COUNTS[((i64) line * 256 + digit) * TILES + number];
  }
  FOR_EACH_FETCHED(item, count, GROUP, produce(PASS, line, start + at), tile[at] = value)

  for (u32 low = 0; low < 8; low += 4) {
    Tuple own[ITEMS];
    u32 ranked[ITEMS]; // its four bits, and above them how many earlier ones of `own` have the same
    BARRIER;
    UNROLLED for (u32 i = 0; i < WORDS; i++) counters[i * GROUP + item] = 0;
    UNROLLED for (u32 i = 0; i < ITEMS; i++) {
      own[i] = tile[first + i];
      const u32 bits = first + i < count ? DIGIT(own[i]) >> low & 15 : 15; // the unused stay last
      const u32 word = WORD_FOR(bits);
      WORD_FOR(bits) = word + (1u << HALF_FOR(bits));
      ranked[i] = (word >> HALF_FOR(bits) & 0xffff) << 4 | bits;
    }
    BARRIER;

    // An exclusive scan of all the counters, in which the high halves go on from the low ones.
    u32 sum = 0;
    UNROLLED for (u32 i = 0; i < WORDS; i++) sum += counters[item * WORDS + i];
    u32 running = sum;
    SCAN_GROUP(u32, running, sums, true, earlier + running)
    sums[item] = running;
    BARRIER;
    running += (sums[GROUP - 1] << 16) - sum;
    UNROLLED for (u32 i = 0; i < WORDS; i++) {
      const u32 word = counters[item * WORDS + i];
      counters[item * WORDS + i] = running;
      running += word;
    }
    BARRIER;

    UNROLLED for (u32 i = 0; i < ITEMS; i++) {
      const u32 bits = ranked[i] & 15;
      tile[(WORD_FOR(bits) >> HALF_FOR(bits) & 0xffff) + (ranked[i] >> 4)] = own[i];
    }
  }
  BARRIER;

  // The last element with each digit turns the digit's running sum into a base for tile positions.
  u32 later = first + ITEMS < count ? DIGIT(tile[first + ITEMS]) : 256;
  UNROLLED for (u32 i = ITEMS; i > 0; i--) {
    const u32 digit = first + i <= count ? DIGIT(tile[first + i - 1]) : 256;
    if (digit != later) bases[digit] -= first + i;
    later = digit;
  }
  BARRIER;
  FOR_EACH_FETCHED(item, count, GROUP, tile[at], consume(PASS, line, bases[DIGIT(value)] + at, value))
}
