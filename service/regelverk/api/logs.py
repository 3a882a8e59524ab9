"""The service's own log: one JSON object a line, on standard error."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any


class JsonFormatter(logging.Formatter):
    """Of an exception it gives the type and the frames, but not the message, which may quote a seed or a key."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.name == "asyncio":
            # The further lines are the reprs of tasks and their exceptions.
            line["message"] = line["message"].partition("\n")[0]
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = f"{type(error).__module__}.{type(error).__qualname__}"
            frames = traceback.walk_tb(error.__traceback__)
            line["frames"] = [f"{f.f_globals.get('__name__')}:{number} {f.f_code.co_name}" for f, number in frames]
        return json.dumps(line, ensure_ascii=False)


def _is_news(record: logging.LogRecord) -> bool:
    """Java's HttpClient offers an upgrade with every request, and uvicorn warns twice of each that it declines."""
    return not str(record.msg).startswith(("Unsupported upgrade", "No supported WebSocket"))


def log_config(level: str) -> dict[str, Any]:
    """For `logging.config.dictConfig`."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "stream": "ext://sys.stderr"}},
        # Libraries may put commands and their arguments in debug lines, so only our own logger goes that low.
        "root": {"level": "WARNING" if level in ("debug", "info") else level.upper(), "handlers": ["stderr"]},
        "loggers": {
            "regelverk": {"level": level.upper()},
            "gunicorn.error": {"level": level.replace("debug", "info").upper(), "handlers": ["stderr"], "propagate": 0},
            "gunicorn.access": {"handlers": [], "propagate": False},
            "uvicorn.error": {"level": level.replace("debug", "info").upper(), "filters": [_is_news]},
        },
    }
