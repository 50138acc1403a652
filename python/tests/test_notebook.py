from pathlib import Path

import nbclient
import nbformat


def test_the_tour_runs_and_draws_its_results(tmp_path):
    tour = nbformat.read(Path(__file__).parents[1] / "tour.ipynb", as_version=4)
    nbclient.execute(tour, cwd=str(tmp_path), timeout=120)
    shown = [output.get("data", {}) for cell in tour.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in forms for forms in shown) == 3
    assert sum("<iframe" in forms.get("text/html", "") for forms in shown) == 2
