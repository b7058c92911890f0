// A map over matrices of ROWS x COLUMNS, some of whose inputs run down the columns. Those pass
// through a tile, so that neighbouring work-items touch neighbouring memory on both sides.
KERNEL run(CONTEXT) {
  SHARED Tuple tile[SIDE][SIDE + 1]; // the extra column spreads a column over the memory banks
  const Index across = (COLUMNS + SIDE - 1) / SIDE;
  const Index down = (ROWS + SIDE - 1) / SIDE;
  const Index left = GROUP_ID % across * SIDE;
  const Index top = GROUP_ID / across % down * SIDE;
  const Index first_line = GROUP_ID / across / down * ROWS + top;
  // Cells past an edge repeat the last ones inside it.
  FOR_EACH_FETCHED(LOCAL_ID, SIDE * SIDE, GROUP,
                   produce(PASS, first_line + LESSER(at % SIDE, ROWS - 1 - top),
                           LESSER(left + at / SIDE, COLUMNS - 1)),
                   tile[at % SIDE][at / SIDE] = value)
  BARRIER;
  for (u32 cell = LOCAL_ID; cell < SIDE * SIDE; cell += GROUP) {
    const u32 row = cell / SIDE, column = cell % SIDE;
    if (top + row < ROWS && left + column < COLUMNS) {
      consume(PASS, first_line + row, left + column, tile[row][column]);
    }
  }
}
