"""wikitrail from Python; see docs/python.md. These names keep working in every later release."""

from wikitrail.engine.api.handles import Library, Model, load_model, open_library
from wikitrail.engine.api.runs import Run, ask, check, run
from wikitrail.engine.steps import Answer, Citation, Step, Usage
from wikitrail.engine.worlds.custom import Action, Environment
from wikitrail.engine.worlds.examples import Example, Turn
from wikitrail.index.errors import WikitrailError

__all__ = [
    "Action",
    "Answer",
    "Citation",
    "Environment",
    "Example",
    "Library",
    "Model",
    "Run",
    "Step",
    "Turn",
    "Usage",
    "WikitrailError",
    "ask",
    "check",
    "load_model",
    "open_library",
    "run",
]
