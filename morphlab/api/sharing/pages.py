"""Pages that are one file each: the styles, script and data are inside, and nothing may be fetched."""

from pathlib import Path

import jinja2

from morphlab.api.sharing.wording import Wording
from morphlab.core.errors import UserError


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def check_path(path: Path) -> None:
    """Refuse a name that is neither a new page's nor a new sheet's."""
    if not is_page(path) and path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise UserError(f"Cannot tell the format of {path}. End its name with .html, .csv, .tsv or .xlsx.")
    if path.exists():
        raise UserError(f"{path} already exists and may hold your work. Move it, or choose another name.")


def render(name: str, wording: Wording, data: object) -> str:
    """Return the page made of `name`.html.jinja, .css and .js under morphlab/api. The script gets `data`."""
    folder = Path(__file__).parents[1]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    files = "sharing/page.css", f"{name}.css", f"{name}.js"
    *styles, script = ((folder / file).read_text("utf-8") for file in files)
    template = environment.get_template(f"{name}.html.jinja")
    return template.render(words=wording, data=data, styles="\n".join(styles), script=script)
