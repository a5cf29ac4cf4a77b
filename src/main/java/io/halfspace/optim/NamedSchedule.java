package io.halfspace.optim;

/** A schedule that shows its name in the settings. */
record NamedSchedule(String name, Schedule schedule) implements Schedule {
  static final Schedule LINEAR = Schedule.linear();

  @Override
  public double factor(int step, int steps) {
    return schedule.factor(step, steps);
  }

  @Override
  public String toString() {
    return name;
  }
}
