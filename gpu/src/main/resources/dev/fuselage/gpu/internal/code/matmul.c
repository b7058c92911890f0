// One square tile of a product of ROWS x DEPTH and DEPTH x COLUMNS matrices. The work-items form a
// square of SIDE x SIDE, and each keeps SPAN x SPAN sums in registers.
#define TILE (SPAN * SIDE)
#define SHARE (SLAB * TILE / GROUP) // the cells of a slab that each work-item fetches

// A work-item's rows and columns come in runs of four, which one wide load of local memory reads.
#define PLACE(item, i) ((i) / 4 * 4 * SIDE + 4 * (item) + (i) % 4)

KERNEL run(CONTEXT) {
  SHARED ALIGNED(16) Amount lefts[SLAB][TILE + PADDING];
  SHARED ALIGNED(16) Amount rights[SLAB][TILE];
  const Index across = (COLUMNS + TILE - 1) / TILE, down = (ROWS + TILE - 1) / TILE;
  const Index first_column = GROUP_ID % across * TILE, first_row = GROUP_ID / across % down * TILE;
  const Index matrix = GROUP_ID / across / down;
  const u32 x = LOCAL_ID % SIDE, y = LOCAL_ID / SIDE;
  Amount sums[SPAN][SPAN] = {{0}};

  for (Index depth = 0; depth < DEPTH; depth += SLAB) {
    // Cells past an edge repeat the last ones inside it, so that no branch holds up a load.
    Amount from_left[SHARE], from_right[SHARE];
    UNROLLED for (u32 i = 0; i < SHARE; i++) {
      const u32 cell = i * GROUP + LOCAL_ID;
      from_left[i] = left(PASS, matrix * ROWS + LESSER(first_row + cell / SLAB, ROWS - 1),
                          LESSER(depth + cell % SLAB, DEPTH - 1)).f0;
      from_right[i] = right(PASS, matrix * COLUMNS + LESSER(first_column + cell % TILE, COLUMNS - 1),
                            LESSER(depth + cell / TILE, DEPTH - 1)).f0;
    }
    BARRIER;
    UNROLLED for (u32 i = 0; i < SHARE; i++) {
      const u32 cell = i * GROUP + LOCAL_ID;
      lefts[cell % SLAB][cell / SLAB] = depth + cell % SLAB < DEPTH ? from_left[i] : 0;
      rights[cell / TILE][cell % TILE] = depth + cell / TILE < DEPTH ? from_right[i] : 0;
    }
    BARRIER;
    for (u32 k = 0; k < SLAB; k++) {
      UNROLLED for (u32 i = 0; i < SPAN * SPAN; i++) {
        sums[i / SPAN][i % SPAN] = FMA(lefts[k][PLACE(y, i / SPAN)], rights[k][PLACE(x, i % SPAN)],
                                       sums[i / SPAN][i % SPAN]);
      }
    }
  }

  UNROLLED for (u32 i = 0; i < SPAN * SPAN; i++) {
    const Index row = first_row + PLACE(y, i / SPAN), column = first_column + PLACE(x, i % SPAN);
    const Tuple sum = {sums[i / SPAN][i % SPAN]};
    if (row < ROWS && column < COLUMNS) consume(PASS, matrix * ROWS + row, column, sum);
  }
}
