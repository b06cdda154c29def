from morphlab.runs.report.reporting import build_report


def test_published_figures_stand_only_beside_the_same_test_set(train, runs, rows):
    train()
    train(data="sample", generated=True, rows=rows[:20])
    report = build_report([runs])
    assert {table.title: [row[1] for row in table.rows] for table in report.tables} == {
        "mrl2022, dev": ["transformer data=mrl2022"],
        "mrl2022, test": ["transformer data=mrl2022", "published"],
        "sample (generated), dev": ["transformer data=sample (generated)"],
        "sample (generated), test": ["transformer data=sample (generated)"],
    }


def test_a_mean_is_given_only_over_all_the_languages_that_ran(train, runs, table):
    train(lang="deu", test=4)
    train(lang="tur", test=8)
    train(lang="tur", model="mgpt")
    train("analysis", lang="tur")
    means = [row for row in table(build_report([runs]), "mrl2022, test").rows if row[0] == "mean"]
    assert means == [
        ["mean", "transformer", "85.0", "0.300", "", ""],
        ["mean", "published", "90.8", "0.287", "", ""],
    ]


def test_published_means_are_rows_only_beside_all_their_languages(train, runs, table):
    low = {"data": "conll2017", "settings": {"data.size": "low"}}
    train(lang="0", **low)
    report = build_report([runs])
    assert [row[1] for row in table(report, "conll2017, test").rows] == ["transformer"]
    assert table(report, "conll2017, test").notes[0].endswith("over all 52 languages: inflection EM 50.6.")
    assert not table(report, "conll2017, dev").notes
    for lang in range(1, 52):
        train(lang=str(lang), **low)
    assert [row[:3] for row in table(build_report([runs]), "conll2017, test").rows[-3:]] == [
        ["mean", "transformer", "100.0"],
        ["mean", "published best", "50.6"],
        ["mean", "published rule baseline", "37.9"],
    ]


def test_a_benchmark_without_a_checked_source_has_no_published_figure(train, runs):
    train(data="sigmorphon2023")
    train("completion", data="conll2017", settings={"data.size": "low"})
    assert "published" not in str(build_report([runs]).tables)


def test_runs_with_known_forms_are_a_track_of_their_own(train, runs, rows):
    train(settings={"data.also": None})
    train(settings={"data.known": 3}, rows=rows[3:], lang="deu")
    tables = {table.title: table for table in build_report([runs]).tables}
    assert [row[1] for row in tables["mrl2022, test"].rows] == ["transformer", "published"]
    track = tables["mrl2022 with 3 known of each lemma, test"]
    assert [row[1] for row in track.rows] == ["transformer data.known=3"] and "published" not in str(track)
