"""`trampel render` draws flows into one file, or into a file for each."""

from __future__ import annotations

import os
from pathlib import Path

from trampel.engine.api import Finding, InputError
from trampel.engine.api.tools import differences_from_print
from trampel.engine.messages import language
from trampel.render import FORMATS, Drawing, draw_booklet, layout_problem

from ...i18n import Message
from ...packs import locate_all
from ...writing import replace_files
from ..exit_codes import ExitCode
from ..loading import LoadedFlow, load_all, without_sub_flows
from ..options import RenderOptions
from ..output_files import check_is_no_input, format_of
from ..parsing.parameters import UsageError
from ..terminal import streams
from ..terminal.console import Console

_STANDARD_OUTPUT = "-"


def perform(options: RenderOptions) -> ExitCode:
    console = Console(language(options.lang))
    charts = load_all(locate_all(options.flows), options)
    if options.output == _STANDARD_OUTPUT:
        drawing = _draw_as_one(charts, _format(options), options)
        console.print_findings_aside(drawing.warnings)
        streams.write_bytes(drawing.data)
        return ExitCode.DONE

    if _names_a_folder(options.output):
        format = _format(options)
        targets = _targets_in_folder(Path(options.output or ""), charts, format)
        drawings = {path: _draw(chart, format, options) for path, chart in targets.items()}
    else:
        file = Path(options.output or "")
        check_is_no_input(file, [path for chart in charts for path in chart.inputs])
        drawings = {file: _draw_as_one(charts, _format(options, file), options)}
    _save(console, drawings, options)
    return ExitCode.DONE


def _names_a_folder(output: str | None) -> bool:
    """Tells whether `-o` names a folder. Without `-o`, the charts go into the current one."""
    if not output or output.endswith(("/", os.sep)):
        return True
    return Path(output).is_dir() or not Path(output).suffix


def _draw_as_one(charts: list[LoadedFlow], format: str, options: RenderOptions) -> Drawing:
    """Draws the charts into one file. Several make a booklet in PDF, and an interview in HTML."""
    if len(charts) == 1:
        return _draw(charts[0], format, options)
    if options.layout:
        raise UsageError(Message("usage-layout-for-many", charts=len(charts)))
    if format not in ("pdf", "html"):
        raise UsageError(Message("usage-one-file-for-many", charts=len(charts)))
    if len(options.flows) == 1:
        # By name and not by file, so that `rule` comes before `rule-changed`.
        charts = sorted(charts, key=lambda chart: chart.asked_name)
    lang = charts[0].console.lang
    if format == "html":
        from ...one_file import one_file

        flows = [(chart.flow._procedure, chart.settings) for chart in charts]
        html = one_file(flows, lang, conditions=options.conditions)
        return Drawing(FORMATS[format].seal.apply(html.encode()))
    presenters = [chart.flow._procedure.presenter(chart.settings, lang) for chart in charts]
    played = [chart.flow._procedure for chart in without_sub_flows(charts)]
    house_rules = differences_from_print(played, [lang])[lang]
    return draw_booklet(
        presenters,
        house_rules,
        conditions=options.conditions,
        page=_page(options),
        landscape=_landscape(options),
    )


def _format(options: RenderOptions, file: Path | None = None) -> str:
    """Returns the format. The file's suffix, `--format` and `--page` may each imply one, and must agree."""
    format = options.format
    if file:
        if format and format != format_of(file, FORMATS):
            raise UsageError(Message("usage-format-against-file", format=format, path=str(file)))
        format = format_of(file, FORMATS)
    if problem := layout_problem(options.layout, format or "svg", _page(options)):
        raise UsageError(problem)
    if not _page(options):
        return format or "svg"
    if format and format != "pdf":
        raise UsageError(Message("usage-page-without-pdf", format=format.upper()))
    return "pdf"


def _page(options: RenderOptions) -> str | None:
    if options.landscape or options.portrait:
        return options.page or "a4"
    return options.page


def _landscape(options: RenderOptions) -> bool | None:
    """Returns whether to turn the page, or None to leave that choice to the chart."""
    if options.landscape and options.portrait:
        raise UsageError(Message("usage-both-ways-round"))
    return options.landscape if options.landscape or options.portrait else None


def _targets_in_folder(folder: Path, charts: list[LoadedFlow], format: str) -> dict[Path, LoadedFlow]:
    inputs = [path for chart in charts for path in chart.inputs]
    targets: dict[Path, LoadedFlow] = {}
    for chart in charts:
        path = folder / f"{chart.flow.name}{FORMATS[format].suffixes[0]}"
        check_is_no_input(path, inputs)
        if path in targets:
            raise InputError(Finding("would-overwrite", Message("output-of-two-flows", path=str(path))))
        targets[path] = chart
    # The user has not typed these names, and so has not agreed to lose what they hold.
    seal = FORMATS[format].seal
    in_the_way = [path for path in targets if path.is_file() and not seal.is_intact(path.read_bytes())]
    if in_the_way:
        problems = (Message("output-is-not-ours", path=str(path)) for path in in_the_way)
        raise InputError(*(Finding("would-overwrite", problem) for problem in problems))
    return targets


def _draw(chart: LoadedFlow, format: str, options: RenderOptions) -> Drawing:
    return chart.flow.render(
        format,
        settings=chart.settings,
        conditions=options.conditions,
        page=_page(options),
        landscape=_landscape(options),
        layout=options.layout,
    )


def _save(console: Console, drawings: dict[Path, Drawing], options: RenderOptions) -> None:
    warnings = [warning for drawing in drawings.values() for warning in drawing.warnings]
    console.print_findings_aside(warnings)
    replace_files({path: drawing.data for path, drawing in drawings.items()})
    files = [str(path) for path in drawings]
    if options.as_json:
        worded = [console.for_user(warning).as_dict() for warning in warnings]
        console.print_json({"files": files, "warnings": worded})
    else:
        console.print(*files)
