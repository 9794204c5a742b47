"""Learning curves, as a table and a picture."""

import csv
import io
from pathlib import Path

from matplotlib.figure import Figure

from mochi_core import files

COLUMNS = 5


def write_curves(points: list[dict[str, float]], out_dir: Path) -> None:
    """curves.csv and curves.png. A point's first value is the horizontal axis."""
    names = list(dict.fromkeys(name for point in points for name in point))
    table = io.StringIO()
    writer = csv.DictWriter(table, names)
    writer.writeheader()
    writer.writerows(points)
    files.write_atomically(out_dir / "curves.csv", table.getvalue())

    x_name, *y_names = names
    columns = min(COLUMNS, len(y_names))
    rows = -(-len(y_names) // columns)
    figure = Figure(figsize=(3 * columns, 2.2 * rows), layout="constrained")
    for index, name in enumerate(y_names, start=1):
        axes = figure.add_subplot(rows, columns, index, title=name)
        axes.plot(
            *zip(*((point[x_name], point[name]) for point in points if name in point), strict=True), linewidth=0.7
        )
    figure.supxlabel(x_name)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=80)
    files.write_atomically(out_dir / "curves.png", picture.getvalue())
