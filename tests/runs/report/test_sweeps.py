from morphlab.runs.report.reporting import build_report, write_report


def test_the_best_n_is_chosen_on_the_dev_mean_over_seeds(train, runs, tmp_path, table):
    for n, wrong, test in (0, (0, 16), 0), (500, (4, 8), 20), (2000, (8, 4), 0):
        for seed, dev in enumerate(wrong):
            train(dev=dev, test=test, seed=seed, settings={"augment.n": n})
    train(settings={"augment.n": None})
    report = build_report([runs])
    assert table(report, "The best N").notes == [
        "Not in any sweep: transformer augment.n=default (inflection, tur)."
    ]
    assert table(report, "The best N").rows[0][:4] == ["inflection", "tur", "transformer", "500"]
    write_report(report, tmp_path)
    assert "best N = 500" in (tmp_path / "score-by-n-inflection.svg").read_text(encoding="utf-8")
    assert (tmp_path / "score-by-n-inflection.png").read_bytes().startswith(b"\x89PNG")
