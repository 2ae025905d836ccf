"""A booklet is one PDF with a title, contents, several charts and an appendix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trampel.engine.api import Chart, Presenter, shared_pack, speaking
from trampel.engine.api.changes import ChangeGroup
from trampel.engine.messages import Message, translate

from ..diagram import Diagram
from ..diagram.boxes import BookletPlace
from ..diagram.builder import diagram_of
from ..diagram.marks import Marks
from ..geometry import Size
from ..paging.page_breaks import sheets_of
from ..paging.paper import PaperSheet, paper_named, small_print_warnings
from . import Drawing
from .booklet_appendix import appendix_sections
from .change_sheet import change_list_data, page_count
from .painter import PainterInput, paint, sheet_data

#: The title and the contents have one page, and this one follows.
_FIRST_PAGE = 2
#: A page number in a box can move a page break, and so the page numbers.
_MOST_ROUNDS = 5


@dataclass(frozen=True, eq=False)
class _Chapter:
    """A chapter is one chart of a booklet, with the presenter that words it."""

    chart: Chart
    presenter: Presenter


def draw_booklet(
    presenters: Sequence[Presenter],
    house_rules: Sequence[ChangeGroup],
    *,
    conditions: bool,
    page: str | None,
    landscape: bool | None,
) -> Drawing:
    """Returns a booklet of the flows and of all that they call, in the first one's language.

    `house_rules` are what an edition plays differently. They stand before the charts.
    """
    with speaking(presenters[0].lang):
        return _Booklet(presenters, house_rules, conditions, paper_named(page or "a4"), landscape).draw()


class _Booklet:
    """A `_Booklet` orders the chapters, and repeats their paging until the page numbers are stable."""

    def __init__(
        self,
        presenters: Sequence[Presenter],
        house_rules: Sequence[ChangeGroup],
        conditions: bool,
        paper: Size,
        landscape: bool | None,
    ) -> None:
        self._presenters = presenters
        self._lang = presenters[0].lang
        self._conditions = conditions
        self._paper = paper
        self._landscape = landscape
        self._text_paper = Size(paper.height, paper.width) if landscape else paper
        heading = self._words(Message("played-differently"))
        self._changes = change_list_data(heading, house_rules, self._lang) if house_rules else None
        self._first_page_of_charts = _FIRST_PAGE
        if house_rules:
            self._first_page_of_charts += page_count(heading, house_rules, self._lang, self._text_paper)
        self._marks = Marks(names_settings=False)
        self._chapter_of = _chapters(presenters)
        # Those that are only there to be called come last.
        called = {self._chapter_of[chart] for presenter in presenters for chart in presenter.rules.sub_flows}
        given = [self._chapter_of[presenter.rules.chart] for presenter in presenters]
        chapters = dict.fromkeys([*given, *self._chapter_of.values()])
        self._chapters = sorted(chapters, key=lambda chapter: chapter in called)

    def draw(self) -> Drawing:
        sheets = self._sheets()
        paper = self._text_paper
        title, version = self._title_and_version()
        content = {
            "width": paper.width,
            "height": paper.height,
            "version": version,
            "contents": self._words(Message("booklet-contents")),
            "guide": self._words(Message("booklet-guide")),
            "changes": self._changes,
            "charts": [_chart_as_data(pages) for pages in sheets],
            "sections": appendix_sections(self._presenters, self._marks),
        }
        warnings = [warning for pages in sheets for warning in small_print_warnings(pages)]
        return paint(PainterInput("booklet", title, self._lang, content, warnings))

    def _words(self, message: Message) -> str:
        return translate(message, self._lang)

    def _title_and_version(self) -> tuple[str, str]:
        """Returns the title and version of the pack, or a general title if there are several."""
        rules = shared_pack([presenter.rules for presenter in self._presenters], self._lang)
        if not rules or not rules.pack:
            return self._words(Message("booklet-title")), ""
        version = self._words(Message("drawing-version", version=rules.version)) if rules.version else ""
        return rules.pack(self._lang), version

    def _sheets(self) -> list[list[PaperSheet]]:
        first_pages = {
            chapter: self._first_page_of_charts + place for place, chapter in enumerate(self._chapters)
        }
        for _ in range(_MOST_ROUNDS):
            sheets = []
            found = {}
            page = self._first_page_of_charts
            for chapter in self._chapters:
                found[chapter] = page
                sheets.append(
                    sheets_of(self._diagram(chapter, first_pages), self._paper, self._landscape, page)
                )
                page += len(sheets[-1])
            if found == first_pages:
                break
            first_pages = found
        return sheets

    def _diagram(self, chapter: _Chapter, first_pages: dict[_Chapter, int]) -> Diagram:
        pages = {called: first_pages[self._chapter_of[called]] for called in chapter.chart.calls}
        place = BookletPlace(self._marks, pages)
        return diagram_of(chapter.presenter, chart=chapter.chart, conditions=self._conditions, booklet=place)


def _chapters(presenters: Sequence[Presenter]) -> dict[Chart, _Chapter]:
    """Returns each chart's chapter. Each flow has its own copy of a sub-flow; equal copies share one."""
    chapters: dict[Chart, _Chapter] = {}
    by_reading: dict[tuple[object, ...], _Chapter] = {}
    for presenter in presenters:
        for chart in presenter.rules.charts:
            place = BookletPlace(Marks(), dict.fromkeys(chart.calls, 0))
            diagram = diagram_of(presenter, chart=chart, booklet=place)
            lines = [line for box in diagram.boxes for line in box.lines]
            cells = [cell for table in diagram.tables for row in table.rows for cell in row]
            called = [chapters[called] for called in chart.calls]
            reading = (chart.name, *lines, *cells, *diagram.facts, *called)
            chapters[chart] = by_reading.setdefault(reading, _Chapter(chart, presenter))
    return chapters


def _chart_as_data(sheets: list[PaperSheet]) -> dict[str, object]:
    return {
        "title": sheets[0].scene.diagram.title,
        "sheets": [
            {**sheet_data(*sheet), "tables": [table.title for table in sheet.scene.diagram.tables]}
            for sheet in sheets
        ],
    }
