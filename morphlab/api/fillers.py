"""Making a filler: from the settings of a model's file in conf/, or from one name on a command line."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, validate_call

from morphlab.api.frames import FrameFiller
from morphlab.core.errors import UserError
from morphlab.core.kinds import kind
from morphlab.core.model_folder import MANIFEST, locate, open_model
from morphlab.data.frames.frame_files import read_frames
from morphlab.fillers.filler import Filler

SHORT_NAMES = {"xlmr": "FacebookAI/xlm-roberta-base", "roberta": "FacebookAI/roberta-base"}
CHAT = "chat:"

checked = validate_call(config=ConfigDict(coerce_numbers_to_str=True))


def open_filler(model: str | Path, accelerator: str = "auto") -> FrameFiller:
    """Open a run of task=mlm, a masked LM's hub name or folder, `xlmr`, `roberta` or `chat:NAME`."""
    if not isinstance(model, str | os.PathLike) or not model:
        raise UserError(f"Give the model as a name or a folder, such as 'xlmr', and not as {model!r:.40}.")
    folder, name = Path(model).expanduser(), str(model)
    if name.startswith(CHAT):
        return FrameFiller(chat(name.removeprefix(CHAT)))
    if folder.is_dir() and ((folder / MANIFEST).exists() or not (folder / "config.json").exists()):
        return FrameFiller(trained(folder, accelerator))
    return FrameFiller(masked(name if folder.exists() else SHORT_NAMES.get(name, name), accelerator))


@kind("masked")
@checked
def masked(
    name: str,
    accelerator: str = "auto",
    one_mask: bool = False,
    passes: Annotated[float, Field(gt=0, le=1000)] = 5,
    longest: PositiveInt = 8,
    window: Annotated[int, Field(ge=8)] | None = None,
    bfloat16: bool = True,
) -> Filler:
    from morphlab.core.devices import choose_device
    from morphlab.fillers.masked.cloze import Cloze
    from morphlab.fillers.masked.unmasking import OneMask, WholeWords

    folder = Path(name).expanduser()
    if not folder.is_dir() and (
        folder.exists() or (len(folder.parts) > 1 and Path(folder.parts[0]).is_dir())
    ):
        raise UserError(f"There is no folder {name}. Give a run folder, a model's folder or a hub name.")
    cloze = Cloze.load(locate(name), choose_device(accelerator), bfloat16, window)
    return OneMask(cloze) if one_mask else WholeWords(cloze, passes, longest)


@kind("plain")
def plain(path: str | Path, **settings: Any) -> Filler:
    folder, _ = open_model(Path(str(path)).expanduser())
    if not (folder / "config.json").exists():
        raise UserError(f"{path} holds no masked network. Score its own model with model=trained.")
    return masked(str(folder), **settings)


@kind("trained")
def trained(path: str | Path, accelerator: str = "auto") -> Filler:
    from morphlab.api.loading import load

    if isinstance(path, list):
        raise UserError("Only morphology models answer together. For frames, give one run as model.path.")
    model = load(str(path), accelerator)
    if not isinstance(model, FrameFiller):
        raise UserError(f"{path} holds a morphology model, which fills no frames. Give a run of task=mlm.")
    return model.filler


@kind("counts")
@checked
def counts(path: str) -> Filler:
    from morphlab.data.corpus.store import Corpus
    from morphlab.fillers.counts.bigrams import Counts
    from morphlab.fillers.counts.concordance import Concordance
    from morphlab.fillers.counts.lexicon import Lexicon

    return Counts(Concordance(Lexicon.read(Corpus.open(Path(path).expanduser()))))


@kind("chat")
@checked
def chat(
    name: str,
    base_url: str | None = None,
    examples: str | None = None,
    options: dict[str, Any] | None = None,
    cache: str | None = None,
    concurrency: Annotated[int, Field(ge=1, le=256)] = 8,
    retries: NonNegativeInt = 8,
    timeout: PositiveFloat = 120,
    unanswered: Literal["stop", "miss"] = "stop",
) -> Filler:
    from morphlab.fillers.chat.chat import OPENAI, Chat

    return Chat(
        name,
        base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI,
        Path(cache).expanduser() if cache else platformdirs.user_cache_path("morphlab") / "replies",
        read_frames(Path(examples).expanduser(), answers=True) if examples else [],
        options,
        concurrency,
        retries,
        timeout,
        unanswered,
    )
