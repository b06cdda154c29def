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
