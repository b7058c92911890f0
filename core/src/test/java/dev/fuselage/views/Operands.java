package dev.fuselage.views;

import java.util.Random;

/** What one step may use: three matrices of one shape, a small number, an axis and a place. */
record Operands(Modelled a, Modelled b, Modelled c, int k, int axis, int row, int column) {
  static Operands from(Pool pool) {
    Random random = pool.random();
    Modelled a = pool.target();
    Modelled c = pool.fitting(a);
    return new Operands(
        a,
        pool.fitting(a),
        c,
        random.nextInt(-3, 9),
        random.nextInt(2),
        random.nextInt(a.rows()),
        random.nextInt(a.columns()));
  }
}
