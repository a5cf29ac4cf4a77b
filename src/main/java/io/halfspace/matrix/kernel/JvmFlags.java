package io.halfspace.matrix.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/**
 * What this JVM can compile. Loaded only for long jobs, since asking takes tens of milliseconds.
 */
final class JvmFlags {
  /** Whether {@code Math.fma} is one instruction. Otherwise it is thousands of times slower. */
  static final boolean HAS_FMA = is("UseFMA", "true");

  private JvmFlags() {}

  /** Why the Vector API would be emulated here, at a hundredth of the speed. */
  static Optional<String> obstacleToVectors() {
    if (flag("UseFMA").isEmpty()) {
      return Optional.of(
          "this JVM does not show its compiler flags (it needs HotSpot and jdk.management)");
    } else if (is("UseCompiler", "false")
        || is("TieredCompilation", "true") && !is("TieredStopAtLevel", "4")
        || is("CompilationMode", "quick-only")
        || is("NeverActAsServerClassMachine", "true")) {
      return Optional.of("the C2 compiler is switched off");
    } else if (is("UseJVMCICompiler", "true")) {
      return Optional.of("the JIT compiler is not C2");
    } else if (!HAS_FMA) {
      return Optional.of("fused multiply-add is not available");
    } else if (Integer.parseInt(flag("MaxVectorSize").orElse("0")) < 16
        || Integer.parseInt(flag("UseAVX").orElse("2")) < 2) {
      return Optional.of("the processor's vector instructions are too old or switched off");
    }
    return Optional.empty();
  }

  private static boolean is(String name, String value) {
    return flag(name).equals(Optional.of(value));
  }

  /** Empty if this JVM has no such flag, or shows none. */
  private static Optional<String> flag(String name) {
    try {
      return Optional.of(
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption(name)
              .getValue());
    } catch (RuntimeException | LinkageError _) {
      return Optional.empty();
    }
  }
}
