"""What a strategy is given."""

from dataclasses import dataclass, field

from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.meaning.protocols import Readers
from wikitrail.engine.prompts import Prompts
from wikitrail.index.library.protocol import Library


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: str
    library: Library
    prompts: Prompts
    trail: Trail
    max_turns: int | None
    samples: int
    readers: Readers = field(default_factory=Readers)

    def transcript(self, script: str) -> Transcript:
        return Transcript(self.prompts.scripts[script], self.question)
