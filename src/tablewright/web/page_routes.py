"""The routes of the pages that every game shares."""

from tablewright.web import chronicle, home, notebook, paper, table_page

routes = [*home.routes, *table_page.routes, *chronicle.routes, *notebook.routes, *paper.routes]
