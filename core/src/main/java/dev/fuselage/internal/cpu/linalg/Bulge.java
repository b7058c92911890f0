package dev.fuselage.internal.cpu.linalg;

/** The reflector of two or three rows that moves a bulge down a Hessenberg matrix. */
record Bulge(int size, Scalar factor, Scalar second, Scalar third, double image) {

  /** The one whose adjoint takes (x, y, z) to (image, 0, 0). With two rows, z is zero. */
  static Bulge of(int size, Scalar x, Scalar y, Scalar z) {
    double rest = Scalar.hypot(y.abs(), z.abs());
    double image = -Math.copySign(Scalar.hypot(x.abs(), rest), x.re());
    if (Math.abs(image) < 0x1p-900 && image != 0) {
      Bulge large = of(size, x.times(0x1p300), y.times(0x1p300), z.times(0x1p300));
      return new Bulge(size, large.factor, large.second, large.third, large.image * 0x1p-300);
    }
    if (rest == 0 && x.im() == 0) {
      return new Bulge(size, Scalar.ZERO, Scalar.ZERO, Scalar.ZERO, x.re());
    }
    Scalar head = x.minus(Scalar.of(image));
    return new Bulge(size, head.over(Scalar.of(-image)), y.over(head), z.over(head), image);
  }

  /** Multiplies the columns from {@code first} by it, in some rows. */
  void reflectColumns(Matrix m, int first, int firstRow, int endRow) {
    reflect(m, m.index(firstRow, first), m.columnStep(), m.rowStep(), endRow - firstRow, 1);
  }

  /** Multiplies the rows from {@code first} by its adjoint, in some columns. */
  void reflectRows(Matrix m, int first, int firstColumn, int endColumn) {
    reflect(
        m, m.index(first, firstColumn), m.rowStep(), m.columnStep(), endColumn - firstColumn, -1);
  }

  private void reflect(Matrix m, int at, int apart, int step, int count, int imagSign) {
    // With two rows the third is the second again, which it leaves alone as it is stored first.
    int far = (size - 1) * apart;
    if (m.isComplex()) {
      reflectComplex(m, at, apart, far, step, count, imagSign);
      return;
    }
    double[] data = m.data();
    double tau = factor.re();
    double v2 = second.re();
    double v3 = third.re();
    for (int left = count, i = at; left > 0; left--, i += step) {
      double x = data[i];
      double y = data[i + apart];
      double z = data[i + far];
      double weight = tau * (x + v2 * y + v3 * z);
      data[i + far] = z - weight * v3;
      data[i + apart] = y - weight * v2;
      data[i] = x - weight;
    }
  }

  private void reflectComplex(
      Matrix m, int at, int apart, int far, int step, int count, int imagSign) {
    double[] data = m.data();
    double tauIm = imagSign * factor.im();
    double re2 = second.re();
    double im2 = imagSign * second.im();
    double re3 = third.re();
    double im3 = imagSign * third.im();
    for (int left = count, i = at; left > 0; left--, i += step) {
      int j = i + m.imagShift();
      double yRe = data[i + apart];
      double yIm = data[j + apart];
      double zRe = data[i + far];
      double zIm = data[j + far];
      double sumRe = data[i] + (yRe * re2 - yIm * im2) + (zRe * re3 - zIm * im3);
      double sumIm = data[j] + (yRe * im2 + yIm * re2) + (zRe * im3 + zIm * re3);
      double re = sumRe * factor.re() - sumIm * tauIm;
      double im = sumRe * tauIm + sumIm * factor.re();
      data[i + far] = zRe - (re * re3 + im * im3);
      data[j + far] = zIm - (im * re3 - re * im3);
      data[i + apart] = yRe - (re * re2 + im * im2);
      data[j + apart] = yIm - (im * re2 - re * im2);
      data[i] -= re;
      data[j] -= im;
    }
  }
}
