"""# Module: render.html.page

Makes each HTML page one file that works offline, with the same frame, styles and theme button.

## Spec
- `render_page(template, **values)` fills a Jinja template that extends `base.html`, and gives one self-contained page.

## Agentic Contracts
- `render_page` escapes every value, and a name that the template uses but was not given is an error.
- `render_page` inlines `NAME.css` and each `NAME*.js` beside `NAME.html`. The page's content policy lets no other
  script run and nothing be fetched, so a template can have no `<script>` code or `onclick` of its own.

## Evals
- page_takes_the_files_beside_its_template: a stylesheet, a script and markup in a value → styled, run, and text
"""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_HERE = Path(__file__).parent


def render_page(template: Path, /, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader([template.parent, _HERE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    script = _joined([_HERE / "base.js", *sorted(template.parent.glob(f"{template.stem}*.js"))])
    return environment.get_template(template.name).render(
        values,
        inline_style=_joined([_HERE / "base.css", *template.parent.glob(f"{template.stem}.css")]),
        inline_script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _joined(files: list[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
