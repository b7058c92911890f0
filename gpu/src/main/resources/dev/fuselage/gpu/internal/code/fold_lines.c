// Folds each of LINES lines from left to right, a work-item for each line.
KERNEL run(CONTEXT) {
  for (Index line = GLOBAL_ID; line < LINES; line += GLOBAL_SIZE) {
    Tuple total = produce(PASS, line, 0);
    for (Index step = 1; step < LENGTH; step++) {
      if (!TOTALS_ONLY) consume(PASS, line, step - 1, total);
      total = combine(PASS, total, produce(PASS, line, step));
    }
    consume(PASS, line, TOTALS_ONLY ? 0 : LENGTH - 1, total);
  }
}
