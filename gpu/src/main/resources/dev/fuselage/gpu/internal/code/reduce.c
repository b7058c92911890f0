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
  FOR_EACH_FETCHED(start + lane, end, lanes, produce(PASS, line, at), total = combine(PASS, total, value))

  u32 distance = lanes / 2;
  for (; distance * spacing >= LOCKSTEP; distance /= 2) {
    totals[item] = total;
    BARRIER;
    if (lane < distance) total = combine(PASS, total, totals[item + distance * spacing]);
    BARRIER;
  }
  for (; distance > 0; distance /= 2) {
    const Tuple other = shuffle_down(total, distance * spacing);
    if (lane < distance) total = combine(PASS, total, other);
  }
  if (lane == 0 && line < LINES) consume(PASS, line, part, total);
}
