"""Jinja templates. Those that live updates draw at every move are run as plain Python functions."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import jinja2
from markupsafe import Markup

from tablewright.web.translation import Translation, Untranslatable


class Templates(jinja2.Environment):
    """Set its filters and globals before the first template is drawn."""

    def __init__(self, folders: Iterable[Path]) -> None:
        super().__init__(
            loader=jinja2.FileSystemLoader(list(folders)),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.function = cache(self._function)
        self._module = cache(self._exports)

    def _function(self, name: str) -> Callable[..., Markup]:
        """It takes the template's values as keywords."""
        try:
            return Translation(self, name, self._module).drawing()
        except Untranslatable:
            template = self.get_template(name)
            return lambda **values: Markup(template.render(values))

    def _exports(self, name: str) -> object:
        try:
            return SimpleNamespace(**Translation(self, name, self._module).exports())
        except Untranslatable:
            return self.get_template(name).module
