"""Results as JSON objects. Programs read these: fields may be added, never changed or removed."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from wikitrail.engine.agent.steps import Answer
from wikitrail.index.search.by_title import Found

Record: TypeAlias = dict[str, Any]

_CITATION_FIELDS = ("title", "section", "quote", "start", "url", "revision")


def answer_record(question: str, answer: Answer) -> Record:
    return {"question": question, "answer": answer.text} | _run_fields(answer)


def claim_record(claim: str, answer: Answer) -> Record:
    verdict = {"claim": claim, "verdict": answer.text, "confidence": answer.confidence}
    return verdict | _run_fields(answer)


def _run_fields(answer: Answer) -> Record:
    return {
        "grounded": answer.grounded,
        "from_memory": answer.from_memory,
        "strategy": answer.strategy,
        "pages_seen": list(dict.fromkeys(c.title for step in answer.steps for c in step.evidence)),
        "citations": [
            {name: getattr(citation, name) for name in _CITATION_FIELDS}
            for citation in answer.citations
        ],
        **trail_fields(answer),
    }


def trail_fields(answer: Answer) -> Record:
    return {
        "ending": answer.ending,
        "steps": [{"kind": step.kind, "text": step.text, "by": step.by} for step in answer.steps],
        "usage": asdict(answer.usage) | {"seconds": round(answer.usage.seconds, 3)},
    }


def search_record(query: str, results: Sequence[Found]) -> Record:
    return {
        "query": query,
        "results": [{"title": found.page.title, "snippet": found.snippet()} for found in results],
    }
