package dev.fuselage.script.internal.compile;

import java.util.List;

/** What an instruction computes, once the types of its operands are known. */
@FunctionalInterface
interface Rule {
  /**
   * The code for these operands.
   *
   * @throws Refusal if there is none
   */
  Value apply(List<Value> operands);
}
