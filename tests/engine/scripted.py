"""A model that replays replies, for testing the loop's logic."""

from wikitrail.engine.protocols import ContextFullError, Reply
from wikitrail.engine.steps import Reading, Usage


class ScriptedModel:
    """With `context`, a character counts as a token."""

    def __init__(self, *replies, context=None):
        self.replies = list(replies)
        self.requests = []
        self.context = context

    def write(self, request):
        size = sum(len(message.text) for message in request.messages[request.fixed_messages :])
        if self.context and size + request.max_tokens + request.spare_tokens > self.context:
            raise ContextFullError
        self.requests.append(request)
        text = f" {self.replies.pop(0)}"
        yield Reading(0, size)
        yield text
        return Reply(text, Usage(10, 5, 1))
