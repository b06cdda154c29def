from statistics import fmean

import pytest

from morphlab.runs.report.results import published

LANGS = "deu", "eng", "fra", "heb", "heb_unvoc", "rus", "spa", "swa", "tur"


@pytest.mark.parametrize(
    ("task", "metric", "mean"),
    [
        ("inflection", "exact_match", 91.89),
        ("inflection", "edit_distance", 0.292),
        ("reinflection", "exact_match", 74.72),
        ("reinflection", "edit_distance", 0.705),
        ("analysis", "exact_match", 77.65),
        ("analysis", "edit_distance", 1.430),
        ("analysis", "f1", 94.17),
    ],
)
def test_the_published_cells_average_to_the_papers_means(task, metric, mean):
    cells = [published(task, "mrl2022", lang, "test")[metric] for lang in LANGS]
    assert fmean(cells) == pytest.approx(mean, rel=0.0005)
