"""Choosing which files of a folder or an archive to read.

A published corpus comes with word lists, annotated copies and documentation. Only its running text is read.
"""

import re
from collections.abc import Sequence

from morphlab.data.corpus.formats import UKWABELANA

# A corpus's running text, and the files that come with it. The first pattern that matches wins over its
# companions, which is how NCHLT's clean text hides the raw one.
_PACKAGES = [
    (
        r"(^|/|-)sentences\.txt$",
        r"(^|/|-)(words|sources|meta|co_[ns]|inv_(w|so)|sim_w_co|words_pos_base|sentences_tagged)\.txt$",
    ),
    (r"CORP\.NCHLT[^/]*CLEAN[^/]*$", r"CORP\.NCHLT[^/]*RAW|(^|/)(1\.Source|3\.Lexica)/"),
    (r"CORP\.NCHLT[^/]*$", r"(^|/)(1\.Source|3\.Lexica)/"),
    (UKWABELANA.pattern, r"(^|/)2010\.\d\d\.\d\d\.(?!\w*SentencesUntagged)"),
    (
        r"(^|/)monolingual_text/.*\.ltf\.(zip|xml)$",
        r"(^|/)(docs|dtds|tools|data/(?!monolingual_text/)\w+)/|\.(psm|rsd)\.\w+$",
    ),
    (r"\.ltf\.(zip|xml)$", r"\.(psm|rsd)\.\w+$"),
]
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
_PAPERWORK = re.compile(r"(^|/|\.)(readme|licen[cs]e|copying)(\.\w+)?$", re.IGNORECASE)


def is_hidden(name: str) -> bool:
    return bool(_HIDDEN.search(name))


def choose_members(names: Sequence[str], is_archive: bool) -> list[str]:
    """The names worth reading. A folder may hold a user's own files beside an unpacked corpus."""
    chosen = [name for name in names if not _PAPERWORK.search(name)]
    texts: set[str] = set()
    for text, companion in _PACKAGES:
        if any(re.search(text, name) for name in chosen):
            without = [name for name in chosen if not re.search(companion, name)]
            if len(without) < len(chosen):
                texts.update(name for name in without if re.search(text, name))
            chosen = without
    if is_archive and texts:
        return [name for name in chosen if any(re.search(text, name) for text, _ in _PACKAGES)]
    return chosen
