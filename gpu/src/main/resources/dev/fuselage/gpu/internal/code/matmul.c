// One square tile of a product of ROWS x DEPTH and DEPTH x COLUMNS matrices. The work-items form a
// square of SIDE x SIDE, and each keeps 4 x 4 sums in registers.
#define TILE (4 * SIDE)
#define SLAB 16

KERNEL run(CONTEXT) {
  SHARED Amount lefts[SLAB][TILE + 1];
  SHARED Amount rights[SLAB][TILE];
  const Index across = (COLUMNS + TILE - 1) / TILE, down = (ROWS + TILE - 1) / TILE;
  const Index first_column = GROUP_ID % across * TILE, first_row = GROUP_ID / across % down * TILE;
  const Index matrix = GROUP_ID / across / down;
  const u32 x = LOCAL_ID % SIDE, y = LOCAL_ID / SIDE;
  Amount sums[4][4] = {{0}};

  for (Index depth = 0; depth < DEPTH; depth += SLAB) {
    for (u32 cell = LOCAL_ID; cell < SLAB * TILE; cell += GROUP) {
      const Index row = first_row + cell / SLAB, left_depth = depth + cell % SLAB;
      const Index column = first_column + cell % TILE, right_depth = depth + cell / TILE;
      lefts[cell % SLAB][cell / SLAB] =
          row < ROWS && left_depth < DEPTH ? left(PASS, matrix * ROWS + row, left_depth).f0 : 0;
      rights[cell / TILE][cell % TILE] =
          column < COLUMNS && right_depth < DEPTH
              ? right(PASS, matrix * COLUMNS + column, right_depth).f0
              : 0;
    }
    BARRIER;
    for (u32 k = 0; k < SLAB; k++) {
#pragma unroll
      for (u32 i = 0; i < 16; i++) {
        sums[i / 4][i % 4] =
            fma(lefts[k][y + i / 4 * SIDE], rights[k][x + i % 4 * SIDE], sums[i / 4][i % 4]);
      }
    }
    BARRIER;
  }

#pragma unroll
  for (u32 i = 0; i < 16; i++) {
    const Index row = first_row + y + i / 4 * SIDE, column = first_column + x + i % 4 * SIDE;
    const Tuple sum = {sums[i / 4][i % 4]};
    if (row < ROWS && column < COLUMNS) consume(PASS, matrix * ROWS + row, column, sum);
  }
}
