"""The routes of the pages that every game shares."""

from tablewright.web import book, chronicle, guide, home, notebook, odds_page, paper, replay, screen, table_page

_MODULES = home, table_page, chronicle, notebook, replay, guide, screen, paper, book, odds_page
routes = [route for module in _MODULES for route in module.routes]
