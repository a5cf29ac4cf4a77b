package lessons.playground;

import io.halfspace.optim.Objective;
import io.halfspace.pictures.Chart;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.swing.BorderFactory;
import javax.swing.ImageIcon;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.Timer;
import javax.swing.table.AbstractTableModel;

/** All that is in the window. Every action changes the experiment, and then shows it afresh. */
final class Board {
  private static final int NUMBERS_WIDTH = 520;
  private static final int CURVE_HEIGHT = 240;
  private static final int MILLISECONDS_A_STEP = 40;

  final Controls controls = new Controls();
  final Experiment experiment = new Experiment(controls.setup());
  final Plane plane = new Plane(experiment, controls.newLabel::getSelectedIndex, this::show);
  final JLabel status = new JLabel();
  final JPanel panel = new JPanel(new BorderLayout(8, 4));
  final AbstractTableModel weights = new Tables.OfWeights(experiment, this::show);

  private final AbstractTableModel gradient = new Tables.OfParameters(experiment::gradient);
  private final AbstractTableModel points = new Tables.OfPoints(experiment);
  private final JLabel curve = new JLabel();
  private final Timer clock = new Timer(MILLISECONDS_A_STEP, event -> step(1));

  Board() {
    controls.step.addActionListener(event -> step(1));
    controls.run.addItemListener(event -> startOrStop());
    controls.reset.addActionListener(event -> reset());
    controls.points.addActionListener(event -> takePoints());
    controls.onNewSetup(this::takeSetup);
    layOut();
    show();
  }

  void step(int count) {
    for (int k = 0; k < count && !experiment.hasExploded(); k++) {
      experiment.step();
    }
    if (experiment.hasExploded()) {
      controls.run.setSelected(false);
    }
    show();
  }

  /** The board as a picture, which needs no display. */
  BufferedImage picture() {
    Dimension size = panel.getPreferredSize();
    panel.addNotify(); // Swing lays out only what it takes to be on a screen.
    panel.setSize(size);
    panel.validate();
    BufferedImage picture = new BufferedImage(size.width, size.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = picture.createGraphics();
    panel.print(graphics);
    graphics.dispose();
    return picture;
  }

  private void startOrStop() {
    if (controls.run.isSelected()) {
      clock.start();
    } else {
      clock.stop();
    }
  }

  private void reset() {
    experiment.reset();
    show();
  }

  private void takePoints() {
    experiment.points().clear();
    experiment.points().addAll(Controls.chosen(controls.points).value().get());
    reset();
  }

  private void takeSetup() {
    experiment.choose(controls.setup());
    weights.fireTableStructureChanged();
    gradient.fireTableStructureChanged();
    show();
  }

  private void show() {
    List.of(weights, gradient, points).forEach(AbstractTableModel::fireTableDataChanged);
    double[] losses = experiment.losses();
    int last = experiment.steps();
    double[] steps =
        IntStream.rangeClosed(last + 1 - losses.length, last).asDoubleStream().toArray();
    Chart chart = Chart.of("Loss", "step", "with the penalty").withLine("", steps, losses);
    curve.setIcon(
        new ImageIcon(chart.withYFromZero().withSize(NUMBERS_WIDTH, CURVE_HEIGHT).draw()));
    status.setText(summary());
    plane.repaint();
  }

  private String summary() {
    if (experiment.hasExploded()) {
      return "The loss has exploded. Lower the rate, and press Reset.";
    }
    Objective f = experiment.objective();
    double total = f.value(experiment.parameters());
    double penalty = f.penalty(experiment.parameters());
    return String.format(
        Locale.ROOT,
        "Step %d: mean loss %.3f + penalty %.3f = %.3f. %d of %d points are right.",
        experiment.steps(),
        total - penalty,
        penalty,
        total,
        experiment.pointsRight(),
        experiment.points().size());
  }

  private void layOut() {
    JPanel parameters = new JPanel(new GridLayout(1, 2, 8, 0));
    parameters.add(titled("W and b (type to change)", Tables.view(weights, 0, Experiment.CLASSES)));
    parameters.add(titled("Their gradient", Tables.view(gradient, 0, Experiment.CLASSES)));
    JPanel numbers = new JPanel(new BorderLayout(0, 8));
    numbers.add(parameters, BorderLayout.NORTH);
    numbers.add(titled("Each point's scores and loss", Tables.view(points, 0, 0)));
    numbers.add(curve, BorderLayout.SOUTH);

    JPanel foot = new JPanel(new GridLayout(2, 1, 0, 2));
    foot.add(status);
    foot.add(
        new JLabel(
            "On a class's line its score is 0, and it rises along the arrow."
                + " In the pale margins, the best score leads by less than 1."));

    panel.setBorder(BorderFactory.createEmptyBorder(4, 8, 8, 8));
    panel.add(controls.layOut(), BorderLayout.NORTH);
    panel.add(plane, BorderLayout.WEST);
    panel.add(numbers);
    panel.add(foot, BorderLayout.SOUTH);
  }

  private static JPanel titled(String title, JComponent content) {
    JPanel box = new JPanel(new BorderLayout(0, 2));
    box.add(new JLabel(title), BorderLayout.NORTH);
    box.add(content);
    return box;
  }
}
