"""Text to tokens and back, keeping data apart from the tokens that steer a model."""

import ctypes
import re

import llama_cpp

_ZERO_WIDTH_SPACE = "\u200b"


class Vocabulary:
    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        pointer = llama_cpp.llama_model_get_vocab(model)
        assert pointer is not None
        self.pointer = pointer
        self.size = llama_cpp.llama_vocab_n_tokens(pointer)
        steering = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED
        # Some vocabularies define runs of spaces as tokens of their own; those are plain text.
        markers = {
            token: text
            for token in range(self.size)
            if llama_cpp.llama_vocab_get_attr(pointer, token) & steering
            and len((text := self.text(token)).strip()) > 1
        }
        self.markers = list(markers)
        self._marker_text = re.compile("|".join(map(re.escape, markers.values())) or "(?!)")

    def piece(self, token: int) -> bytes:
        """A token's bytes, which may be part of a character."""
        buffer = ctypes.create_string_buffer(64)
        length = llama_cpp.llama_token_to_piece(self.pointer, token, buffer, len(buffer), 0, True)
        if length < 0:
            buffer = ctypes.create_string_buffer(-length)
            length = llama_cpp.llama_token_to_piece(self.pointer, token, buffer, -length, 0, True)
        return buffer.raw[:length]

    def text(self, token: int) -> str:
        return self.piece(token).decode(errors="replace") if token >= 0 else ""

    def ends_reply(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.pointer, token))

    def template_tokens(self, text: str) -> list[int]:
        return self._tokenize(text, special=True)

    def data_tokens(self, text: str) -> list[int]:
        """Tokens for text from a page or a user, which must never yield a marker."""
        # llama.cpp matches user-defined tokens even when told not to parse special ones.
        defused = self._marker_text.sub(lambda m: m[0][0] + _ZERO_WIDTH_SPACE + m[0][1:], text)
        return self._tokenize(defused, special=False)

    def _tokenize(self, text: str, *, special: bool) -> list[int]:
        data = text.encode(errors="replace")
        buffer = (llama_cpp.llama_token * (len(data) + 8))()
        count = llama_cpp.llama_tokenize(
            self.pointer, data, len(data), buffer, len(buffer), False, special
        )
        return list(buffer[:count])
