"""Choosing which files of a folder or an archive to read.

The word lists, annotated copies and documentation of a published corpus are left out. All else is read.
"""

import re
from collections.abc import Sequence

# A corpus's running text, and the files that come with it. Both are named from the corpus's root, which is
# all that precedes the first pattern. Earlier rows go first, so NCHLT's clean text hides the raw one.
_PACKAGES = [
    (r"(?<=-)sentences\.txt$", r"(meta|co_[ns]|inv_(w|so)|sim_w_co|words_pos_base|sentences_tagged)\.txt$"),
    (r"(?<![^/])CORP\.NCHLT[^/]*CLEAN[^/]*$", r"CORP\.NCHLT[^/]*RAW"),
    (r"(2\.Corpora/)?CORP\.NCHLT[^/]*$", r"(1\.Source|3\.Lexica)/|(LEX|FREQ|NELIST)\.[^/]*NCHLT"),
    (r"(?<![^/])[^/]*SentencesUntagged[^/]*$", r"2010\.\d\d\.\d\d\.(?!\w*SentencesUntagged)|Grammar\b"),
    (r"(data/)?monolingual_text/.*\.ltf\.(zip|xml)$", r"(docs|dtds|tools|data/(?!monolingual_text/)\w+)/"),
    (r"(?<![^/])((data/)?monolingual_text/.*|(ltf/)?[^/]*)\.ltf\.(zip|xml)$", r".*\.(psm|rsd)\.\w+$"),
    (r"(?<![^/])train\.jsonl$", r"corpus\.json$|(train|validation)\.concrete\.gz$"),
]
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX(/|$))")
_PAPERWORK = re.compile(r"(^|/|\.)(readme|licen[cs]e|copying)(\.\w+)?$", re.IGNORECASE)


def is_hidden(name: str) -> bool:
    return bool(_HIDDEN.search(name))


def choose_members(names: Sequence[str]) -> list[str]:
    """The names that are neither paperwork nor the companions of a corpus beside them."""
    chosen = [name for name in names if not _PAPERWORK.search(name)]
    for text, companion in _PACKAGES:
        if roots := {name[: found.start()] for name in chosen if (found := re.search(text, name))}:
            chosen = [name for name in chosen if not _lies_under(roots, name, companion)]
    return chosen


def _lies_under(roots: set[str], name: str, pattern: str) -> bool:
    starts = [0, *(boundary.end() for boundary in re.finditer("[/-]", name))]
    return any(name[:start] in roots and re.match(pattern, name[start:]) for start in starts)
