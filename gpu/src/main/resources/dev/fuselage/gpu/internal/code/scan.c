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

  for (u32 i = item; i < count; i += GROUP) tile[i] = produce(PASS, line, start + i);
  BARRIER;

  Tuple total = {0};
  if (first < count) {
    total = tile[first];
#if !TOTALS_ONLY
    if (item == 0 && number > 0) tile[0] = total = combine(PASS, carry(PASS, line, number - 1), total);
#endif
    for (u32 i = first + 1; i < LESSER(first + ITEMS, count); i++) {
      tile[i] = total = combine(PASS, total, tile[i]);
    }
  }
  for (u32 distance = 1; distance < GROUP; distance *= 2) {
    totals[item] = total;
    BARRIER;
    if (first < count && item >= distance) total = combine(PASS, totals[item - distance], total);
    BARRIER;
  }

#if TOTALS_ONLY
  if (item == (count - 1) / ITEMS) consume(PASS, line, number, total);
#else
  totals[item] = total;
  BARRIER;
  for (u32 i = item; i < count; i += GROUP) {
    consume(PASS, line, start + i, i < ITEMS ? tile[i] : combine(PASS, totals[i / ITEMS - 1], tile[i]));
  }
#endif
}
