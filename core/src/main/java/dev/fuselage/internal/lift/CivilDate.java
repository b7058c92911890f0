package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** A date of the Gregorian calendar, as ints of the scalar language. */
record CivilDate(Value year, Value month, Value day) {
  /** The calendar repeats after this many days, which are 400 years. */
  private static final long CYCLE = 146_097;

  /** So many cycles before the year 0 lies no date, so the divisions see no negative number. */
  private static final long EARLIER_CYCLES = 2_500_000;

  /** From the first of March in the year 0 to 1970. */
  private static final long EPOCH = 719_468;

  /** Years are counted from March, which puts every leap day at the end of its span. */
  static CivilDate of(Value epochDay) {
    Value days = epochDay.add(EPOCH + EARLIER_CYCLES * CYCLE);
    Value inCycle = days.rem(CYCLE).to(ScalarType.I32);
    Value century = inCycle.mul(4).add(3).div(CYCLE);
    Value inCentury = inCycle.sub(century.mul(36_524));
    Value years = inCentury.mul(4).add(3).div(1461);
    Value inYear = inCentury.sub(years.mul(1461).div(4));
    // From March, each five months have 153 days.
    Value months = inYear.mul(5).add(2).div(153);
    Value isNextYear = months.ge(10);
    Value cycles = days.div(CYCLE).sub(EARLIER_CYCLES).to(ScalarType.I32);
    return new CivilDate(
        cycles.mul(400).add(century.mul(100)).add(years).add(isNextYear.to(ScalarType.I32)),
        isNextYear.select(months.sub(9), months.add(3)),
        inYear.sub(months.mul(153).add(2).div(5)).add(1));
  }
}
