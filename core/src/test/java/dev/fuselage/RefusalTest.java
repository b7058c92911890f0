package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.util.Comparator;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** A lambda that runs as plain Java is reported with a line of the user's and the real reason. */
class RefusalTest {
  private static final Vec<Long> TWO = Vec.of(0L, 1L);

  record Point(long x) {}

  private static long digits(long x) {
    return ("" + x).length();
  }

  @Test
  void anArrayThatIsNoMatrix() {
    double[][] ragged = {{1}, {2, 3}};
    double[][] holed = {{1}, {2}, null};
    refused("ragged double[][]", () -> TWO.map(i -> ragged[i.intValue()][0]));
    refused("a null one", () -> TWO.map(i -> holed[i.intValue()][0]));
  }

  @Test
  void theValuesOfAnEnum() {
    refused("calls DayOfWeek.values()", () -> TWO.map(i -> DayOfWeek.values()[i.intValue()]));
  }

  @Test
  void aMethodReferenceHasTheLineOfItsCaller() {
    LongUnaryOperator abs = Math::abs;
    refused("calls java.lang.StrictMath.cbrt", () -> TWO.map(StrictMath::cbrt));
    refused("reference of java.util.function.LongUnaryOperator", () -> TWO.map(abs::applyAsLong));
  }

  @Test
  void eachUseOfAComparatorOfTheJdkHasItsOwnLine() {
    Vec<Point> points = TWO.map(Point::new);
    refused("ToLongFunction", () -> points.sort(Comparator.comparingLong(Point::x)));
    refused("ToLongFunction", () -> points.sort(Comparator.comparingLong(p -> -p.x())));
  }

  @Test
  void aMethodOfTheJdkIsNamedBeforeItsInsides() {
    refused("it calls java.lang.Math.random, which", () -> TWO.map(i -> i * Math.random()));
  }

  @Test
  void aHelpersLineFollowsTheLambdas() {
    refused("String.length (at RefusalTest.java:", () -> TWO.map(i -> digits(i)));
  }

  @Test
  void aWriteOutsideALoop() {
    long[] seen = new long[2];
    refused("writes to an array", () -> TWO.map(i -> seen[i.intValue()] = i));
  }

  private static void refused(String reason, Runnable operation) {
    int line = new Throwable().getStackTrace()[1].getLineNumber();
    assertThat(Warnings.during(operation))
        .singleElement()
        .asString()
        .startsWith("the lambda at RefusalTest.java:" + line + " ")
        .contains(reason);
  }
}
