package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.effects.Effect;
import io.halfspace.effects.Effects;
import io.halfspace.features.Splines;
import io.halfspace.pictures.Pictures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Features for tables: a curve for each column lets a linear model bend, and still be read. */
public final class Lesson11Curves {
  private Lesson11Curves() {}

  public static void main(String[] args) {
    Split<String> hours = bicycleStand().holdOut(0.25, 1);
    Trainer trainer = Trainer.softmax();
    Classifier<String> lines = trainer.fit(hours.train());
    Classifier<String> curves = trainer.withFeatures(Splines.defaults()).fit(hours.train());
    Classifier<String> pairs =
        trainer.withFeatures(Splines.defaults().withInteractions()).fit(hours.train());

    say("Is a bicycle stand busy? The rows are made up, so that we know the truth:");
    say("people ride when it is mild and calm, at rush hours on weekdays and at midday otherwise.");
    report("A weight for each column", lines, hours);
    report("A curve for each column", curves, hours);
    report("Curves, and pairs that help", pairs, hours);
    say("A weight can only say 'the warmer the better'. A curve can say 'warm, but not hot'.");
    say("It is a weighted sum of small tent-shaped features, so the model is still linear in W.");

    Effects<String> effects = Effects.of(pairs, hours.train());
    List<Effect> importance = effects.importance();
    say("%nHow far each column moves the log-odds:");
    importance.forEach(column -> say("  %-12s %.2f", column.name(), column.size()));
    Splines.Pair pair = effects.pairs().get(0);
    say("The strongest pair is %s with %s.", pair.first(), pair.second());
    Classroom.save("11-curves", Pictures.curves(effects, "busy"));
    Classroom.save("11-pair", Pictures.heatMap(effects, "hour", "day", "busy"));
  }

  private static void report(String name, Classifier<String> model, Split<String> split) {
    double accuracy = model.evaluate(split.test()).accuracy();
    say("  %-28s %.1f%% right", name, 100 * accuracy);
  }

  /** People ride when it is mild and calm: at rush hours on weekdays, and at midday otherwise. */
  private static Dataset<String> bicycleStand() {
    Random random = new Random(1);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 8000; i++) {
      int hour = random.nextInt(24);
      boolean weekend = random.nextInt(7) < 2;
      double temperature = 38 * random.nextDouble();
      double wind = 40 * random.nextDouble();
      // The numbers are invented: the peaks are at 13:00, at 8:00 and 18:00, and at 21 °C.
      double byHour =
          weekend ? 6 * bump(hour, 13, 3) : 6 * (bump(hour, 8, 1.5) + bump(hour, 18, 1.5));
      double logOdds = byHour + 5 * bump(temperature, 21, 7) - wind / 16 - 3;
      rows.add(
          Map.of(
              "hour",
              hour,
              "day",
              weekend ? "weekend" : "weekday",
              "temperature",
              temperature,
              "wind",
              wind,
              "moon phase",
              random.nextDouble(),
              "stand",
              random.nextDouble() < 1 / (1 + Math.exp(-logOdds)) ? "busy" : "quiet"));
    }
    return Dataset.ofRecords(rows, "stand");
  }

  /** A bell curve that is 1 in the middle. */
  private static double bump(double x, double middle, double width) {
    return Math.exp(-Math.pow((x - middle) / width, 2) / 2);
  }
}
