package com.example;

import dev.fuselage.Nd;
import dev.fuselage.Vec;

/** Uses an array expression, a lambda and a record. */
public final class Main {
  private Main() {}

  record Sale(long count, double price) {}

  public static void main(String[] arguments) {
    Vec<Sale> sales = Vec.tabulate(100_000, i -> new Sale(i, 0.5));
    double revenue = sales.map(sale -> sale.count() * sale.price()).reduce(0.0, Double::sum);
    IO.println((long) revenue + " " + Nd.arange(100_000).mul(2).max().toLong());
  }
}
