"""Forms whose sounds are set apart by spaces, as in Paralex, with one letter for each sound."""

from collections.abc import Sequence

SPARE_LETTERS = 0x20000
"""Where a block of letters starts that Unicode never composes or takes apart."""


class Segments:
    def __init__(self, forms: Sequence[str]) -> None:
        """For forms of any other kind, this changes nothing."""
        sample = [form.split() for form in forms[:: len(forms) // 500 + 1]]
        sounds = [sound for form in sample for sound in form]
        spaced = (
            len(sounds) >= 2.5 * len(sample) and sum(len(sound) == 1 for sound in sounds) > len(sounds) / 2
        )
        distinct = sorted({sound for form in forms for sound in form.split()}) if spaced else []
        self.letters = {
            sound: sound if len(sound) == 1 else chr(SPARE_LETTERS + i) for i, sound in enumerate(distinct)
        }
        self.sounds = {letter: sound for sound, letter in self.letters.items()}

    def joined(self, form: str) -> str:
        return "".join(self.letters.get(sound, sound) for sound in form.split()) if self.letters else form

    def spaced(self, word: str) -> str:
        return " ".join(self.sounds.get(letter, letter) for letter in word) if self.letters else word
