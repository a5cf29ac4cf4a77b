package io.halfspace.matrix.kernel;

import java.lang.reflect.Constructor;
import java.util.Optional;

/** Decides, once, whether this JVM runs the Vector API well, and makes kernels accordingly. */
public final class KernelChoice {
  /** Loading and compiling the Vector API takes about as long as this many plain multiply-adds. */
  private static final long VECTOR_MINIMUM_WORK =
      Long.getLong("io.halfspace.vectorMinimumWork", 20_000_000);

  private KernelChoice() {}

  /** A new kernel for a job whose one pass over the data takes {@code work} multiply-adds. */
  public static Kernel forWork(double work) {
    return work >= VECTOR_MINIMUM_WORK ? fastest() : new PlainKernel(false);
  }

  /** A new kernel of the fastest kind for long jobs. */
  public static Kernel fastest() {
    if (!usesVectorApi()) {
      return new PlainKernel(true);
    }
    try {
      return Probe.VECTOR_KERNEL.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The vector kernel could not be created", e);
    }
  }

  /** Whether long jobs run on the Vector API. */
  public static boolean usesVectorApi() {
    return Probe.VECTOR_KERNEL != null;
  }

  /** Why the Vector API is in use, or why not. */
  public static String reason() {
    return Probe.REASON;
  }

  /** Loaded on first use, so that short jobs never pay for it. */
  private static final class Probe {
    static final Constructor<? extends Kernel> VECTOR_KERNEL;
    static final String REASON;

    static {
      Optional<Module> module = ModuleLayer.boot().findModule("jdk.incubator.vector");
      Constructor<? extends Kernel> constructor = null;
      String obstacle =
          module.isEmpty()
              ? "the JVM was started without --add-modules jdk.incubator.vector"
              : JvmFlags.obstacleToVectors().orElse(null);
      if (obstacle == null) {
        KernelChoice.class.getModule().addReads(module.get());
        try {
          String name = Kernel.class.getPackageName() + ".VectorKernel";
          constructor = Class.forName(name).asSubclass(Kernel.class).getDeclaredConstructor();
        } catch (ReflectiveOperationException | LinkageError e) {
          obstacle = "the vector kernel could not be loaded: " + e;
        }
      }
      VECTOR_KERNEL = constructor;
      REASON =
          obstacle == null
              ? "jdk.incubator.vector is present and the C2 compiler supports it here"
              : obstacle;
    }
  }
}
