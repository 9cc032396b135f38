"""wikitrail from Python; see docs/python.md. These names keep working in every later release."""

from wikitrail.engine.agent.environment import Action, Environment
from wikitrail.engine.agent.examples import Example, Turn
from wikitrail.engine.agent.steps import Answer, Citation, Step, Usage
from wikitrail.engine.api.handles import Library, Model, load_model, open_library
from wikitrail.engine.api.runs import Run, ask, check, run
from wikitrail.index.system.errors import WikitrailError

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
