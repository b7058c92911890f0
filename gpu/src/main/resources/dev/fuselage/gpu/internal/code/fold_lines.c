// Folds each of LINES lines from left to right, a work-item for each line.
KERNEL run(CONTEXT) {
  for (Index line = GLOBAL_ID; line < LINES; line += GLOBAL_SIZE) {
    Tuple total = produce(PASS, line, 0);
    FOR_EACH_FETCHED(1, LENGTH, 1, produce(PASS, line, at), {
      if (!TOTALS_ONLY) consume(PASS, line, at - 1, total);
      total = combine(PASS, total, value);
    })
    consume(PASS, line, TOTALS_ONLY ? 0 : LENGTH - 1, total);
  }
}
