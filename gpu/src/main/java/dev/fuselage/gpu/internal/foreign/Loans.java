package dev.fuselage.gpu.internal.foreign;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Lending;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import java.util.function.Consumer;

/** Lends arrays to code that expects C order. */
public final class Loans {
  private Loans() {}

  /** As {@link Lending#lend}, with a dense copy standing in for each array that is not dense. */
  public static void lend(
      List<Lending.Loan> loans, DeviceHandle device, Consumer<List<Binding>> borrower) {
    List<Lending.Loan> dense =
        loans.stream()
            .map(
                loan ->
                    isDense(loan.array())
                        ? loan
                        : new Lending.Loan(loan.array().on(device).copy(), loan.writes()))
            .toList();
    Lending.lend(dense, device, borrower);
    for (int i = 0; i < loans.size(); i++) {
      if (dense.get(i) != loans.get(i) && loans.get(i).writes()) {
        loans.get(i).array().on(device).assign(dense.get(i).array());
      }
    }
  }

  private static boolean isDense(NdArray array) {
    return ArrayHandle.of(array).layout().isDense(array.dtype().byteSize());
  }
}
