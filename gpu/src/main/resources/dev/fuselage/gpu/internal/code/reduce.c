// Reduces each of LINES lines to PARTS totals, in any order. LANES work-items share a part, and
// each folds RUN elements. Neighbouring work-items go ALONG a line, or else across the lines.
KERNEL run(CONTEXT) {
  SHARED Tuple totals[GROUP];
  const u32 item = LOCAL_ID, lanes = LANES, width = GROUP / lanes;
  const u32 lane = ALONG ? item % lanes : item / width;
  const u32 spacing = ALONG ? 1 : width;
  const Index part = GROUP_ID % PARTS;
  const Index line = GROUP_ID / PARTS * width + (ALONG ? item / lanes : item % width);
  const Index start = part * lanes * RUN;
  const Index end = line < LINES ? LESSER(LENGTH, start + lanes * RUN) : 0;

  Tuple total = identity();
#pragma unroll UNROLL
  for (Index step = start + lane; step < end; step += lanes) {
    total = combine(PASS, total, produce(PASS, line, step));
  }

  u32 distance = lanes / 2;
  for (; distance * spacing >= (GROUP < WARP ? 1 : WARP); distance /= 2) {
    totals[item] = total;
    BARRIER;
    if (lane < distance) total = combine(PASS, total, totals[item + distance * spacing]);
    BARRIER;
  }
#if WARP > 1
  for (; distance > 0; distance /= 2) {
    const Tuple other = shuffle_down(total, distance * spacing);
    if (lane < distance) total = combine(PASS, total, other);
  }
#endif
  if (lane == 0 && line < LINES) consume(PASS, line, part, total);
}
