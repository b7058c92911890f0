// Applies a function at SIZE indices, one after another.
KERNEL run(CONTEXT) {
  for (Index index = 0; index < SIZE; index++) apply(PASS, index, 0);
}
