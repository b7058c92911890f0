import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import dev.fuselage.type.DType;

/** Counts the brightness of a picture's pixels in a parallel loop, with atomic additions. */
void main() {
  NdArray picture = Nd.defaultRng(3).integers(0, 256, 1080, 1920, 3).astype(DType.UINT8);
  NdArray counts = Nd.zeros(DType.INT64, 8);
  Parallel.forEach(
      picture.shape(0),
      picture.shape(1),
      (row, column) -> {
        int total = 0;
        for (int channel = 0; channel < 3; channel++) {
          total += picture.at(row, column, channel).getInt();
        }
        counts.at(total / 96).atomicAdd(1);
      });
  IO.println(counts.sum().toLong() + " pixels: " + counts.format());
}
