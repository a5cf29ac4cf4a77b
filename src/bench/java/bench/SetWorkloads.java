package bench;

import bench.Workload.Job;
import bench.Workload.Rival;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Default fits on tables, texts and embeddings. A row over many sets gives their geometric mean.
 */
final class SetWorkloads {
  private SetWorkloads() {}

  /** One side's work on one set. */
  @FunctionalInterface
  private interface Work {
    Figure on(Problem set) throws Exception;
  }

  /** Picks sets from the data's folder. */
  @FunctionalInterface
  private interface Sets {
    List<Problem> of(Data data) throws IOException;
  }

  static List<Workload> tablesAndTexts() {
    Sets tables = data -> Problem.in(data.folder().resolve("tables"), List.of());
    Sets narrow = data -> Tables.forCatBoost(tables.of(data));
    Sets texts = data -> Problem.in(data.folder().resolve("text"), List.of());
    Job softmax = overAll(tables, set -> Workload.fit(Trainer.softmax(), set.read()));
    Job nGrams = overAll(texts, set -> Texts.fit(set.read()));
    return List.of(
        new Workload(
            "tables",
            "Default fit: tables",
            "2, 2",
            softmax,
            new Rival(
                "scikit-learn pipeline",
                overAll(tables, set -> Figure.of(Tables.python("pipeline", set))))),
        new Workload(
            "tables-cv",
            "The same, beside a peer that chooses C",
            "20, 20",
            softmax,
            new Rival(
                "`LogisticRegressionCV`",
                overAll(tables, set -> Figure.of(Tables.python("LogisticRegressionCV", set))))),
        new Workload(
            "splines",
            "Splines with interactions: tables of up to 500 columns",
            "",
            overAll(narrow, set -> Workload.fit(Tables.SPLINES, set.read())),
            new Rival(
                "CatBoost", overAll(narrow, set -> Figure.of(Tables.python("CatBoost", set))))),
        new Workload(
            "texts",
            "Default fit: texts, from strings",
            "5, 5",
            nGrams,
            new Rival(
                "scikit-learn n-grams",
                overAll(texts, set -> Figure.of(Texts.python("sklearn", set))))),
        new Workload(
            "texts-fasttext",
            "The same, beside fastText",
            "1, 1",
            nGrams,
            new Rival(
                "fastText", overAll(texts, set -> Figure.of(Texts.python("fasttext", set))))));
  }

  static List<Workload> embeddings() {
    Workload.Source all = data -> embeddings(data, "banking77");
    Workload.Source few = data -> embeddings(data, "banking77-10shot");
    Workload.Source clouds = data -> Data.clouds(1500, 384, 150);
    return List.of(
        fit(
            "embeddings",
            "Default fit: Banking77 as embeddings, 10,003 × 384 × 77",
            "",
            all,
            false),
        fit("few-shot", "Default fit: the same, 10 rows a class", "1, 1.5", few, false),
        fit("few-shot-given", "The same with the peer's λ and no scaling", "2.5, 4", few, true),
        fit(
            "few-shot-150",
            "Default fit: 150 classes of 10 rows × 384, synthetic",
            "1, 1.5",
            clouds,
            false),
        fit(
            "few-shot-150-given",
            "The same with the peer's λ and no scaling",
            "2.5, 4",
            clouds,
            true));
  }

  static List<Workload> streams() {
    Job online = (data, scratch) -> Online.halfspace(Online.sms(data.folder()));
    return List.of(
        new Workload(
            "online", "Learn online from one SMS", "", online, stream("`partial_fit`", "sklearn")),
        new Workload(
            "online-vw",
            "The same, beside Vowpal Wabbit",
            "",
            online,
            stream("Vowpal Wabbit", "vw")));
  }

  private static Rival stream(String name, String peer) {
    return new Rival(
        name, (data, scratch) -> Figure.of(Online.python(peer, Online.sms(data.folder()))));
  }

  private static Workload fit(
      String id, String title, String target, Workload.Source source, boolean given) {
    Job job =
        (data, scratch) -> {
          Split<Integer> split = source.load(data);
          Regularizer peers = Regularizer.l2(0.5 / split.train().size());
          Trainer trainer = Trainer.softmax();
          return Workload.fit(
              given ? trainer.withScaling(Scaling.none()).withRegularizer(peers) : trainer, split);
        };
    return new Workload(
        id, title, target, job, Rival.python("scikit-learn", source, "untuned_fit"));
  }

  private static Split<Integer> embeddings(Data data, String name) throws IOException {
    return Data.numbered(new Problem(data.folder().resolve("embeddings"), name).read());
  }

  private static Job overAll(Sets sets, Work work) {
    return (data, scratch) -> {
      List<Figure> figures = new ArrayList<>();
      for (Problem set : sets.of(data)) {
        figures.add(work.on(set));
      }
      return new Figure(
          Scoreboard.geometricMean(figures, Figure::seconds),
          Scoreboard.mean(figures, Figure::accuracy));
    };
  }
}
