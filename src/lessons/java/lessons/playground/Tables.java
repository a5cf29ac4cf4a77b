package lessons.playground;

import io.halfspace.score.Parameters;
import java.awt.Dimension;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.SwingConstants;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import lessons.playground.Experiment.Point;

/** The numbers of an experiment, as Swing's tables want them. */
@SuppressWarnings("serial") // Swing's models are serializable, but these are never saved.
final class Tables {
  private Tables() {}

  /** A row for each class: its weights, and then its bias. */
  static class OfParameters extends AbstractTableModel {
    private final Supplier<Parameters> source;

    OfParameters(Supplier<Parameters> source) {
      this.source = source;
    }

    @Override
    public int getRowCount() {
      return Experiment.CLASSES;
    }

    @Override
    public int getColumnCount() {
      return 2 + source.get().longestRow();
    }

    @Override
    public String getColumnName(int column) {
      return isBias(column) ? "b" : List.of("class", "x", "y", "x²+y²").get(column);
    }

    @Override
    public Class<?> getColumnClass(int column) {
      return column == 0 ? String.class : Double.class;
    }

    @Override
    public Object getValueAt(int c, int column) {
      if (column == 0) {
        return Plane.NAMES.get(c);
      }
      return isBias(column) ? source.get().bias()[c] : source.get().weights()[c][column - 1];
    }

    boolean isBias(int column) {
      return column == getColumnCount() - 1;
    }
  }

  /** W and b, whose cells take new numbers. */
  static final class OfWeights extends OfParameters {
    private final Experiment experiment;
    private final Runnable onEdit;

    OfWeights(Experiment experiment, Runnable onEdit) {
      super(experiment::parameters);
      this.experiment = experiment;
      this.onEdit = onEdit;
    }

    @Override
    public boolean isCellEditable(int c, int column) {
      return column > 0;
    }

    @Override
    public void setValueAt(Object value, int c, int column) {
      if (value instanceof Double number && Double.isFinite(number)) {
        if (isBias(column)) {
          experiment.parameters().bias()[c] = number;
        } else {
          experiment.parameters().weights()[c][column - 1] = number;
        }
        onEdit.run();
      }
    }
  }

  /** A row for each point: where it is, its three scores and its loss. */
  static final class OfPoints extends AbstractTableModel {
    private static final List<String> COLUMNS =
        List.of("point", "x", "y", "score A", "score B", "score C", "loss");

    private final Experiment experiment;

    OfPoints(Experiment experiment) {
      this.experiment = experiment;
    }

    @Override
    public int getRowCount() {
      return experiment.points().size();
    }

    @Override
    public int getColumnCount() {
      return COLUMNS.size();
    }

    @Override
    public String getColumnName(int column) {
      return COLUMNS.get(column);
    }

    @Override
    public Object getValueAt(int row, int column) {
      Point point = experiment.points().get(row);
      return switch (column) {
        case 0 -> Plane.NAMES.get(point.label()) + (row + 1);
        case 1 -> point.x();
        case 2 -> point.y();
        case 3, 4, 5 -> experiment.scores(point)[column - 3];
        default -> experiment.loss(point);
      };
    }
  }

  /** The table at a height of so many rows, with its numbers to three decimals. */
  static JScrollPane view(AbstractTableModel model, int width, int rows) {
    DefaultTableCellRenderer rounded =
        new DefaultTableCellRenderer() {
          @Override
          protected void setValue(Object value) {
            super.setValue(value instanceof Double number ? brief(number) : value);
          }
        };
    rounded.setHorizontalAlignment(SwingConstants.RIGHT);
    JTable table = new JTable(model);
    table.setDefaultRenderer(Object.class, rounded);
    table.setDefaultRenderer(Double.class, rounded);
    table.setPreferredScrollableViewportSize(new Dimension(width, rows * table.getRowHeight()));
    return new JScrollPane(table);
  }

  private static String brief(double number) {
    return String.format(Locale.ROOT, Math.abs(number) < 100 ? "%.3f" : "%.0e", number)
        .replace("-0.000", "0.000");
  }
}
