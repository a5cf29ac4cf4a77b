package io.halfspace.optim;

import java.io.PrintStream;

/**
 * Shows progress in few enough lines for a log, also when a small fit takes thousands of epochs.
 */
record ProgressPrinter(PrintStream out) implements Listener {
  @Override
  public Decision afterEpoch(History.Epoch epoch) {
    int leadingDigit = epoch.number();
    while (leadingDigit % 10 == 0) {
      leadingDigit /= 10;
    }
    if (leadingDigit < 10) {
      out.println(epoch);
      out.flush();
    }
    return Decision.CONTINUE;
  }

  @Override
  public void onProgress(String stage, int done, int total) {
    out.print(
        "\r"
            + stage
            + ": "
            + done
            + " of "
            + total
            + (done == total ? System.lineSeparator() : ""));
    out.flush();
  }
}
