package lessons.playground;

import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import java.awt.FlowLayout;
import java.awt.GridLayout;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JToggleButton;
import lessons.playground.Experiment.Point;
import lessons.playground.Experiment.Setup;

/** The buttons and menus. To try a loss or a regularizer of your own, add it to a menu here. */
final class Controls {
  /** An entry of a menu. */
  record Choice<T>(String name, T value) {
    @Override
    public String toString() {
      return name;
    }
  }

  final JComboBox<Choice<Loss>> loss =
      menu(
          List.of(
              new Choice<>("hinge (SVM)", Loss.hinge()),
              new Choice<>("squared hinge", Loss.squaredHinge()),
              new Choice<>("one against the rest", Loss.oneVsRestSquaredHinge()),
              new Choice<>("softmax", Loss.softmax())));
  final JComboBox<Choice<DoubleFunction<Regularizer>>> regularizer =
      menu(
          List.of(
              new Choice<>("L2", Regularizer::l2),
              new Choice<>("L1", Regularizer::l1),
              new Choice<>("none", lambda -> Regularizer.none())));
  final JComboBox<Double> lambda = menu(List.of(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0));
  final JComboBox<Double> rate = menu(List.of(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0));
  final JCheckBox curved = new JCheckBox("Add the feature x² + y²");
  final JComboBox<Choice<Supplier<List<Point>>>> points =
      menu(
          List.of(
              new Choice<>("clusters", Experiment::clusters),
              new Choice<>("rings", Experiment::rings)));
  final JComboBox<String> newLabel = menu(Plane.NAMES);
  final JButton step = new JButton("Step");
  final JToggleButton run = new JToggleButton("Run");
  final JButton reset = new JButton("Reset");

  Controls() {
    lambda.setSelectedItem(0.01);
    rate.setSelectedItem(0.1);
  }

  Setup setup() {
    return new Setup(
        chosen(loss).value(),
        chosen(regularizer).value().apply(chosen(lambda)),
        chosen(rate),
        curved.isSelected());
  }

  void onNewSetup(Runnable action) {
    List.of(loss, regularizer, lambda, rate)
        .forEach(menu -> menu.addActionListener(event -> action.run()));
    curved.addActionListener(event -> action.run());
  }

  JPanel layOut() {
    JPanel panel = new JPanel(new GridLayout(2, 1));
    panel.add(
        row(
            step,
            run,
            reset,
            named("Loss", loss),
            named("Regularizer", regularizer),
            named("λ", lambda),
            named("Rate", rate),
            curved));
    panel.add(
        row(
            named("Points", points),
            named("Click to add a point of class", newLabel),
            new JLabel("Drag a point to move it. Right-click to remove it.")));
    return panel;
  }

  static <T> T chosen(JComboBox<T> menu) {
    return menu.getItemAt(menu.getSelectedIndex());
  }

  private static <T> JComboBox<T> menu(List<T> entries) {
    JComboBox<T> menu = new JComboBox<>();
    entries.forEach(menu::addItem);
    menu.setMaximumRowCount(entries.size());
    return menu;
  }

  private static JPanel named(String name, JComponent control) {
    return row(new JLabel(name), control);
  }

  private static JPanel row(JComponent... parts) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT, 6, 2));
    List.of(parts).forEach(row::add);
    return row;
  }
}
