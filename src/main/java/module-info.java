/** Linear classifiers in pure Java. Start at {@code io.halfspace.Trainer}. */
module io.halfspace {
  requires transitive java.desktop;
  requires transitive java.sql;
  requires de.siegmar.fastcsv;
  // Tells whether the JIT can compile the Vector API and Math.fma; without it neither is used.
  requires static jdk.management;

  exports io.halfspace.check;
  exports io.halfspace;
  exports io.halfspace.data;
  exports io.halfspace.effects;
  exports io.halfspace.features;
  exports io.halfspace.io;
  exports io.halfspace.loss;
  exports io.halfspace.metrics;
  exports io.halfspace.optim;
  exports io.halfspace.pictures;
  exports io.halfspace.regularizer;
  exports io.halfspace.score;
  exports io.halfspace.tuning;
}
