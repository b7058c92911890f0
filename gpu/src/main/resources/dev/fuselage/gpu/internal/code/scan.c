// Scans one of a line's TILES tiles, or with TOTALS_ONLY finds the tile's total. Operands keep
// their order, and the operator sees only values from the input. ITEMS is odd, so that the
// work-items' runs start in different memory banks.
KERNEL run(CONTEXT) {
  SHARED Tuple tile[GROUP * ITEMS];
  SHARED Tuple totals[GROUP];
  const u32 item = LOCAL_ID, first = item * ITEMS;
  const Index line = GROUP_ID / TILES, number = GROUP_ID % TILES;
  const Index start = number * (GROUP * ITEMS);
  const u32 count = LESSER(LENGTH - start, GROUP * ITEMS);

  Tuple total = {0};
#if !TOTALS_ONLY
  if (item == 0 && number > 0) total = carry(PASS, line, number - 1);
#endif
  FOR_EACH_FETCHED(item, count, GROUP, produce(PASS, line, start + at), tile[at] = value)
  BARRIER;

  if (first < count) {
    if (!TOTALS_ONLY && item == 0 && number > 0) tile[0] = combine(PASS, total, tile[0]);
    total = tile[first];
    for (u32 i = 1; i < ITEMS; i++) {
      if (first + i < count) {
        total = combine(PASS, total, tile[first + i]);
        if (!TOTALS_ONLY) tile[first + i] = total;
      }
    }
  }
  SCAN_GROUP(Tuple, total, totals, first < count, combine(PASS, earlier, total))

#if TOTALS_ONLY
  if (item == (count - 1) / ITEMS) consume(PASS, line, number, total);
#else
  totals[item] = total;
  BARRIER;
  FOR_EACH_FETCHED(item, count, GROUP,
                   at < ITEMS ? tile[at] : combine(PASS, totals[(u32) at / ITEMS - 1], tile[at]),
                   consume(PASS, line, start + at, value))
#endif
}
