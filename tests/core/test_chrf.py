from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import CHRF

from morphlab.core.chrf import chrf

answers = st.text("abé \u00a0", max_size=10)


@given(st.lists(st.tuples(answers, answers) | answers.map(lambda right: (right, right)), min_size=1))
def test_the_score_is_that_of_sacrebleu(pairs):
    gold, predicted = zip(*pairs, strict=True)
    assert chrf(pairs) == CHRF().corpus_score(predicted, [gold]).score
