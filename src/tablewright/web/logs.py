"""The server's log: JSON lines on standard error, or the same fields laid out for a terminal."""

import logging
import sys

import structlog
from structlog.typing import Processor

LEVELS = ("debug", "info", "warning", "error")


def configure(level: str) -> None:
    # The richer tracebacks show local variables, among which are tokens and the games' secrets.
    terminal = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
    steps: list[Processor] = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.format_exc_info,
        terminal if sys.stderr.isatty() else structlog.processors.JSONRenderer(),
    ]
    fields: list[Processor] = [
        structlog.processors.TimeStamper("iso", key="timestamp"),
        structlog.stdlib.add_log_level,
        structlog.stdlib.ExtraAdder(),
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=steps, foreign_pre_chain=fields))
    # Below warnings, libraries log addresses and headers, which hold tokens.
    logging.basicConfig(level=logging.ERROR if level == "error" else logging.WARNING, handlers=[handler])
    logging.getLogger("tablewright").setLevel(level.upper())
    logging.captureWarnings(True)
