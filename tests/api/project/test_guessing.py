import morphlab
from morphlab.api.project import example
from morphlab.api.project.grid import HEADER, LEMMA
from morphlab.api.project.guessing import Proposal
from morphlab.api.project.lookup import look_up
from morphlab.api.project.network import Network
from morphlab.api.project.review import grounds, questions, suspects
from morphlab.learners.analogy.analogy import Analogy


def guess(table, gap):
    return table.state.propose([gap])[gap][0]


def test_the_guesses_are_those_of_the_command(table):
    completed = morphlab.complete(table.folder / "source/verbs.csv", quick=True)
    proposals = table.state.propose(table.state.grid.gaps())
    assert [(own[0].form, own[0].status) for own in proposals.values()] == [
        (cell.form, cell.status) for cell in completed if cell.status != "attested"
    ]
    assert table.state.guesser.fitted()[1].record == completed.record


def test_one_answer_mends_its_neighbours_and_is_named_as_their_model(table, place, edit):
    gap = place(table, "kalmak", "PST.2PL")
    assert guess(table, gap).form != "kaldınız"
    edit(table, (*place(table, "bakmak", "PST.2PL"), "baktınız"))
    assert guess(table, gap).form == "kaldınız"
    tags, (model, *_) = grounds(table.state.grid, gap, guess(table, gap))
    assert (model.lemma, model.form) == ("bakmak", "baktınız")
    assert table.state.grid.at(*place(table, "bakmak", tags)).forms == (model.source,)


def test_accepted_guesses_do_not_raise_the_measured_accuracy(table, project, edit):
    record, proposals = table.state.guesser.fitted()[1].record, table.state.propose(table.state.grid.gaps())
    edit(table, *((*gap, own[0].form, "accepted") for gap, own in proposals.items()))
    assert type(table)(table.folder).state.guesser.fitted()[1].record == record


def test_an_empty_table_guesses_once_it_has_a_model(project, edit):
    project.keep(id := project.draft("Nouns", None, {})[0])
    table = project.table(id)
    edit(table, (HEADER, 2, "PL"), (1, LEMMA, "cat"), (2, LEMMA, "dog"))
    assert table.state.propose([(2, 2)]) == {}
    assert questions(table.state, 5) == suspects(table.state.grid, "/") == []
    edit(table, (1, 2, "cats"))
    assert guess(table, (2, 2)).form == "dogs"
    assert questions(table.state, 5) == [(2, 2)]


def test_the_networks_guess_holds_until_the_table_speaks_against_it(table, place, edit):
    gap, beside = place(table, "kalmak", "PST.2PL"), place(table, "kalmak", "PST.1SG")
    network = Network.train(table.state.grid, Analogy.fit)
    network.guesses[gap] = [Proposal("its own", 0.5)]
    network.save(table.folder / "network.json")
    table.load_network()
    edit(table, (*beside, guess(table, beside).form, "accepted"))
    assert guess(table, gap).form == "its own"
    for against in [
        (*beside, "kaldum"),
        (*place(table, "bakmak", "PST.2PL"), "baktınız"),
        (HEADER, gap[1], "X"),
    ]:
        edit(table, against)
        assert guess(table, gap).form != "its own"
        table.travel(table.state.history.revision, back=True)
        assert guess(table, gap).form == "its own"


def test_a_slip_is_gone_once_it_is_mended_or_confirmed(table, edit):
    first, second, *_ = suspects(table.state.grid, "/")
    assert {first.form, second.form} == set(example.SLIPS.values())
    table.edit(0, first.mend)
    edit(table, (second.row, second.column, "", "confirmed"))
    assert table.state.grid.at(first.row, first.column).forms == ("çalışıyoruz",)
    assert {first.form, second.form}.isdisjoint(one.form for one in suspects(table.state.grid, "/"))


def test_conflicts_and_mistyped_tags_and_lemmas_are_mended(opened):
    verbs = ["walk", "talk", "jump", "kick", "pull", "push", "look"]
    rows = [
        f"{verb},V;{tags},{verb}{end}"
        for verb in verbs
        for tags, end in [("PST", "ed"), ("PRS", "s"), ("PROG", "ing"), ("INF", "")]
    ]
    right = "lemma,tags,form\n" + "\n".join(rows)
    wrong = (
        right.replace("talk,V;PST", "talk,V;PTS").replace("jump,V;PRS", "jumo,V;PRS") + "\nkick,V;PST,kuck"
    )
    table, meant = opened(wrong), opened(right).state.grid
    found = suspects(table.state.grid, "/")
    assert {one.problem for one in found} == {"conflict", "mistyped tags", "mistyped lemma"}
    grid = table.edit(0, [edit for one in found for edit in one.mend])[0].grid
    assert [entry for _, entry in grid.cells()] == [entry for _, entry in meant.cells()]


def test_a_form_is_found_among_attested_forms_guesses_and_new_lemmas(table):
    def first(word, near=False):
        lemma, tags, _, status, _ = look_up(table.state, word)[near][0]
        return lemma, tags, status

    assert first("bildim") == ("bilmek", "PST.1SG", "attested")
    assert first("bildin") == ("bilmek", "PST.2SG", "predicted")
    assert first("sevdiler") == ("sevmek", "PST.3PL", "new")
    assert first("guldum", near=True) == ("gülmek", "PST.1SG", "attested")
    assert first("gu\u0308ldu\u0308m") == first("güldüm")


def test_attested_readings_come_first(opened):
    table = opened("lemma,PST,PTCP\nwalk,,walked\ntalk,talked,talked\njump,jumped,jumped\n")
    exact, _ = look_up(table.state, "walked")
    assert [(one.tags, one.status == "attested") for one in exact] == [("PTCP", True), ("PST", False)]


def test_raised_tone_numbers_may_be_typed_on_the_line(opened):
    table = opened("lemma,HAB,PFV\nka,nka¹²,nka⁴³\nti,nti¹²,nti⁴³\n")
    assert [one.form for one in look_up(table.state, "nka43")[1]] == ["nka⁴³", "nka¹²"]
